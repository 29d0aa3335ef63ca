format: 1
id: protobuf-metadata-required
kind: quirk
why: >-
  The reference reads schemaId from the record's schema metadata without checking that there is any,
  so it fails on every Protobuf record of an event source mapping that has no registry.
right: go
witness:
  suite: protobuf
  event: '{"records":{"t-0":[{"value":"CAc="}]}}'
  value:
    type: protobuf
    schema: 'syntax = "proto3"; message M { int32 id = 1; string name = 2; }'
    message: M
  reads: [value]
  encoded:
    records[0].value: '{"id":7}'
