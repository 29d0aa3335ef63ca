format: 1
id: headers-required
kind: quirk
why: >-
  The reference throws a TypeError when a record has no headers member, or when a header's value is
  null, which Kafka allows.
right: go
witness:
  suite: consumer
  event: '{"records":{"t-0":[{},{"headers":[{"h":null}]}]}}'
  reads: [headers]
  encoded:
    records[0].headers: '[]'
    records[1].headers: '[{"h":null}]'
