format: 1
id: protobuf-first-group
kind: quirk
why: >-
  protobufjs generates a type's decoder on first use, through a stub that drops a group's end tag.
  In each process, the first group of each type fails or is misread, and later ones are right.
right: go
witness:
  suite: protobuf
  event: '{"records":{"t-0":[{"value":"CxABDA==","valueSchemaMetadata":{}}]}}'
  value:
    type: protobuf
    schema: 'syntax = "proto2"; message M { optional group G = 1 { optional int32 a = 2; } }'
    message: M
  reads: [value]
  encoded:
    records[0].value: '{"g":{"a":1}}'
