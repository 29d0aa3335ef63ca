format: 1
id: protobuf-oneof-kept
kind: quirk
why: >-
  When several members of a oneof are on the wire, the last one wins. protobufjs keeps them all.
right: go
witness:
  suite: protobuf
  event: '{"records":{"t-0":[{"value":"EAIIAQ==","valueSchemaMetadata":{}}]}}'
  value:
    type: protobuf
    schema: 'syntax = "proto3"; message M { oneof pick { int32 a = 1; int32 b = 2; } }'
    message: M
  reads: [value]
  encoded:
    records[0].value: '{"a":1}'
