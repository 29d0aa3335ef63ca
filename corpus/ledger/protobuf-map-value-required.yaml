format: 1
id: protobuf-map-value-required
kind: quirk
why: >-
  A map entry may omit a message value that is empty. protobufjs makes it null, and then throws when
  the record is printed.
right: go
witness:
  suite: protobuf
  event: '{"records":{"t-0":[{"value":"CgMKAWs=","valueSchemaMetadata":{}}]}}'
  value:
    type: protobuf
    schema: 'syntax = "proto3"; message M { map<string, M> v = 1; }'
    message: M
  reads: [value]
  encoded:
    records[0].value: '{"v":{"k":{}}}'
