format: 1
id: unloadable-proto
kind: boundary
why: >-
  protobufjs cannot load a valid .proto file that has a field named constructor, or after any other
  property that JavaScript's objects inherit, so no TypeScript handler reads such a topic this way.
right: go
mapping: >-
  The file compiles, and the field reads like any other.
match:
  suites: [protobuf]
  paths: [case]
  kinds: [steps]
  twist: unloadable-proto
witness:
  suite: protobuf
  event: '{"records":{"t-0":[{"value":"CAE=","valueSchemaMetadata":{}}]}}'
  value:
    type: protobuf
    schema: 'syntax = "proto3"; message M { int32 constructor = 1; }'
    message: M
  reads: [value]
  twist: unloadable-proto
