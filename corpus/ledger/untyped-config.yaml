format: 1
id: untyped-config
kind: boundary
why: >-
  With a configuration that has no type, which TypeScript rejects, the reference decodes nothing and
  passes undefined on.
right: go
mapping: >-
  A Field with no Codec reads text, so text can have a Parser too.
match:
  suites: [consumer]
  paths: ['records[].value']
  kinds: [type]
  twist: untyped-config
witness:
  suite: consumer
  event: '{"records":{"t-0":[{"value":"YQ=="}]}}'
  value:
    parser: count
  reads: [value]
  twist: untyped-config
