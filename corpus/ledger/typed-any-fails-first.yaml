format: 1
id: typed-any-fails-first
kind: boundary
why: >-
  A message lacks a required field, and so does one inside its Any. The dynamic codec opens the Any
  and fails there first, with the reference's ProtocolError; a generated type fails on its own field.
right: neither
mapping: >-
  Both are errors, and match consumer.ErrConsumer.
match:
  suites: [typed]
  paths: ['records[].value(error)']
  kinds: [error-name]
  subjectContains: required field
  referenceContains: 'ProtocolError: missing required'
witness:
  suite: typed
  event: '{"records":{"t-0":[{"value":"koCAAQsSCRIFEgMKAU0iAJKAgAEJCQAAAAAAAAABIgA="}]}}'
  value:
    type: protobuf
    schema: >-
      syntax = "proto2"; import "google/protobuf/any.proto";
      message M { map<string, google.protobuf.Any> a = 2; map<sfixed64, M> f3 = 262146; required string b = 4; }
    message: M
  reads: [value]
