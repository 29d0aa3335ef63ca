format: 1
id: protobuf-default-misread
kind: quirk
why: >-
  protobufjs rounds a declared 64-bit default through a float, and decodes a bytes default that
  looks like base64. It shows only when absent fields are read.
right: go
witness:
  suite: protobuf
  event: '{"records":{"t-0":[{"value":"","valueSchemaMetadata":{}}]}}'
  value:
    type: protobuf
    schema: 'syntax = "proto2"; message M { optional int64 n = 1 [default = 9007199254740993]; optional bytes b = 2 [default = "abcd"]; }'
    message: M
    defaults: true
  reads: [value]
  encoded:
    records[0].value: '{"n":"9007199254740993","b":"YWJjZA=="}'
