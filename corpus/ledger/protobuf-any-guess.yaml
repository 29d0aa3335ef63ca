format: 1
id: protobuf-any-guess
kind: quirk
why: >-
  protobufjs looks for an Any's type anywhere that a similar name stands. It decodes the value as a
  type of another package, or throws if the name is not a message's. Go unpacks only a message of
  that full name.
right: go
witness:
  suite: protobuf
  event: '{"records":{"t-0":[{"value":"Cg0KB3gvSW5uZXISAggH","valueSchemaMetadata":{}}]}}'
  value:
    type: protobuf
    schema: 'syntax = "proto3"; import "google/protobuf/any.proto"; message M { google.protobuf.Any v = 1; message Inner { int32 id = 1; } }'
    message: M
  reads: [value]
  encoded:
    records[0].value: '{"v":{"type_url":"x/Inner","value":"CAc="}}'
