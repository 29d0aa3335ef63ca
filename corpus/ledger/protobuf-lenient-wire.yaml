format: 1
id: protobuf-lenient-wire
kind: quirk
why: >-
  protobufjs cuts short a string that runs past the end, reads a known field whatever its wire type,
  lets a message overrun its length, and takes a 32-bit varint of six to nine bytes to have ten.
right: go
witness:
  suite: protobuf
  event: '{"records":{"t-0":[{"value":"EgVhYg==","valueSchemaMetadata":{}},{"value":"CgIQAA==","valueSchemaMetadata":{}}]}}'
  value:
    type: protobuf
    schema: 'syntax = "proto3"; message M { int32 id = 1; string name = 2; }'
    message: M
  reads: [value]
  encoded:
    records[0].value: '{"$":"malformed"}'
    records[1].value: '{}'
