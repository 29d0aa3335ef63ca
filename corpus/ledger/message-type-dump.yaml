format: 1
id: message-type-dump
kind: boundary
why: >-
  The reference ends a Protobuf error with JSON.stringify of the caller's decoder, which for
  protobufjs is its dump of the whole type. Only that ending differs.
right: neither
mapping: >-
  Under payload-in-errors the message ends with the type's full name.
match:
  suites: [consumer, protobuf]
  paths: ['records[].key(error)', 'records[].value(error)']
  kinds: [error-ending]
witness:
  suite: protobuf
  event: '{"records":{"t-0":[{"value":"CA==","valueSchemaMetadata":{}}]}}'
  value:
    type: protobuf
    schema: 'syntax = "proto3"; message M { int32 id = 1; string name = 2; }'
    message: M
  reads: [value]
