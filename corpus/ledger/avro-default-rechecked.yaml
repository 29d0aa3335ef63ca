format: 1
id: avro-default-rechecked
kind: quirk
why: >-
  A record's default may leave out a field that has a default of its own. avro-js then checks that
  one again in its decoded shape, as if it were JSON. For bytes, or a union that does not begin
  with null, it no longer fits, and a valid schema fails.
right: go
witness:
  suite: avro
  event: '{"records":{"t-0":[{"value":"AAI="}]}}'
  value:
    type: avro
    schema: '{"type":"record","name":"R","fields":[{"name":"inner","default":{},"type":{"type":"record","name":"I","fields":[{"name":"n","type":["int","null"],"default":0}]}}]}'
  reads: [value]
  encoded:
    records[0].value: '{"inner":{"n":{"int":1}}}'
