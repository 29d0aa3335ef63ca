format: 1
id: typed-proto3-text
kind: boundary
why: >-
  A proto3 string must be UTF-8, and protobuf-go refuses a message with one that is not. The dynamic
  codec follows the reference, and gives U+FFFD.
right: go
mapping: >-
  Declare the field as bytes, or read the topic with consumer.Dynamic.
match:
  suites: [typed]
  paths: ['records[].key', 'records[].value', 'records[].headers', 'records[].key(error)', 'records[].value(error)', 'records[].headers(error)']
  kinds: [rejects, error-name]
  subjectContains: contains invalid UTF-8
witness:
  suite: typed
  event: '{"records":{"t-0":[{"value":"CgGA"}]}}'
  value:
    type: protobuf
    schema: 'syntax = "proto3"; message M { string a = 1; }'
    message: M
  reads: [value]
