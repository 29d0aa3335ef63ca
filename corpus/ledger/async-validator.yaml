format: 1
id: async-validator
kind: boundary
why: >-
  A Standard Schema validator may return a promise, which the reference refuses with a parser error.
right: neither
mapping: >-
  A Parser is an ordinary function. It may block, and gets the read's context.
match:
  suites: [consumer]
  paths: ['records[].value']
  kinds: [accepts]
  twist: async-validator
witness:
  suite: consumer
  event: '{"records":{"t-0":[{"value":"e30="}]}}'
  value:
    type: json
    parser: count
  reads: [value]
  twist: async-validator
