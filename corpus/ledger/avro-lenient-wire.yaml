format: 1
id: avro-lenient-wire
kind: quirk
why: >-
  avro-js accepts an int wider than 32 bits, any non-zero byte as true, and a string of negative
  length, whose bytes it reads again as the next field.
right: go
witness:
  suite: avro
  event: '{"records":{"t-0":[{"value":"gICAgCABAAA="},{"value":"AAIAAA=="},{"value":"AAEB"}]}}'
  value:
    type: avro
    schema: '{"type":"record","name":"R","fields":[{"name":"i","type":"int"},{"name":"b","type":"boolean"},{"name":"s","type":"string"},{"name":"j","type":"int"}]}'
  reads: [value]
  encoded:
    records[0].value: '{"$":"malformed"}'
    records[1].value: '{"$":"malformed"}'
    records[2].value: '{"$":"malformed"}'
