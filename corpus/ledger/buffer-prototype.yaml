format: 1
id: buffer-prototype
kind: boundary
why: >-
  In an Avro map of bytes, the key __proto__ makes a Buffer the map's prototype. The map reads as
  proto-key-dropped says, but it inherits Buffer's toJSON, so JSON.stringify throws on it.
right: go
mapping: >-
  Values have no prototypes, so the map prints.
match:
  suites: [avro]
  paths: ['records[].key', 'records[].value']
  kinds: [accepts]
  printed: true
  referenceContains: called on incompatible receiver
witness:
  suite: avro
  event: '{"records":{"t-0":[{"value":"AhJfX3Byb3RvX18AAA=="}]}}'
  value:
    type: avro
    schema: '{"type":"map","values":"bytes"}'
  reads: [value]
  printed: true
