format: 1
id: protobuf-no-merge
kind: quirk
why: >-
  When a message field comes more than once, Protobuf merges the parts. protobufjs keeps only the
  last, and wants the required fields in each.
right: go
witness:
  suite: protobuf
  event: '{"records":{"t-0":[{"value":"CgIQAQoCGAI=","valueSchemaMetadata":{}}]}}'
  value:
    type: protobuf
    schema: 'syntax = "proto3"; message M { M m = 1; int32 a = 2; int32 b = 3; }'
    message: M
  reads: [value]
  encoded:
    records[0].value: '{"m":{"a":1,"b":2}}'
