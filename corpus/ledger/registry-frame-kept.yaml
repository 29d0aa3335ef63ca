format: 1
id: registry-frame-kept
kind: quirk
why: >-
  Without registry integration a payload arrives behind its Confluent or Glue header, which the
  reference decodes as data: junk text for JSON, and an error or a wrong value for Avro and
  Protobuf.
right: go
witness:
  suite: json
  event: '{"records":{"t-0":[{"value":"AAAAAAd7ImlkIjo3fQ=="}]}}'
  value:
    type: json
  reads: [value]
  encoded:
    records[0].value: '{"id":7}'
