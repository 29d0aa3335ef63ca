format: 1
id: avro-namespace-leak
kind: quirk
why: >-
  avro-js keeps one current namespace for a whole schema. A nested type's namespace stays in force
  after it, and a dotted name or an empty namespace never sets one. Valid schemas fail, and union
  branches get wrong names.
right: go
witness:
  suite: avro
  event: '{"records":{"t-0":[{"value":"AAAA"}]}}'
  value:
    type: avro
    schema: '{"type":"record","name":"R","namespace":"out","fields":[{"name":"a","type":{"type":"enum","name":"A","namespace":"in","symbols":["X"]}},{"name":"b","type":[{"type":"enum","name":"B","symbols":["Y"]}]}]}'
  reads: [value]
  encoded:
    records[0].value: '{"a":"X","b":{"out.B":"Y"}}'
