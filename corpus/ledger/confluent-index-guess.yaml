format: 1
id: confluent-index-guess
kind: quirk
why: >-
  The reference reads the count of Confluent's message indexes as int32 and skips that many bytes.
  If decoding then throws it tries sint32, and if that works it tries sint32 first for the rest of
  the process. Valid messages silently lose fields.
right: go
witness:
  suite: protobuf
  event: '{"records":{"t-0":[{"value":"BAIACAc=","valueSchemaMetadata":{"schemaId":"1"}}]}}'
  value:
    type: protobuf
    schema: 'syntax = "proto3"; message M { int32 id = 1; string name = 2; }'
    message: M
  reads: [value]
  encoded:
    records[0].value: '{"id":7}'
