format: 1
id: cyclic-value
kind: boundary
why: >-
  A validator may return a value that contains itself.
right: neither
mapping: >-
  Values are trees. Build any graph from them in the handler.
match:
  suites: [consumer]
  paths: ['records[].value']
  kinds: [type]
  twist: cyclic-value
witness:
  suite: consumer
  event: '{"records":{"t-0":[{"value":"e30="}]}}'
  value:
    type: json
    parser: count
  reads: [value]
  twist: cyclic-value
