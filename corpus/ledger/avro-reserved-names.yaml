format: 1
id: avro-reserved-names
kind: quirk
why: >-
  avro-js keeps names in plain objects and pastes them into generated code. It refuses a valid
  schema with a field or symbol such as constructor, or a record named class.
right: go
witness:
  suite: avro
  event: '{"records":{"t-0":[{"value":"Ag=="}]}}'
  value:
    type: avro
    schema: '{"type":"record","name":"Car","fields":[{"name":"constructor","type":"int"}]}'
  reads: [value]
  encoded:
    records[0].value: '{"constructor":1}'
