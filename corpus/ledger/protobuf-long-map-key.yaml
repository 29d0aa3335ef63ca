format: 1
id: protobuf-long-map-key
kind: quirk
why: >-
  protobufjs gives a 64-bit map key as eight characters, one for each of its bytes.
right: go
witness:
  suite: protobuf
  event: '{"records":{"t-0":[{"value":"CgQIARAC","valueSchemaMetadata":{}}]}}'
  value:
    type: protobuf
    schema: 'syntax = "proto3"; message M { map<int64, int32> v = 1; }'
    message: M
  reads: [value]
  encoded:
    records[0].value: '{"v":{"1":2}}'
