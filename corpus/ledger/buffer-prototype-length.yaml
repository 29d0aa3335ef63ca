format: 1
id: buffer-prototype-length
kind: boundary
why: >-
  As in buffer-prototype, but the map has a key named length. Buffer's toJSON then does not throw,
  and JSON.stringify prints a Buffer of that length in place of the map.
right: go
mapping: >-
  Values have no prototypes, so the map prints.
match:
  suites: [avro]
  paths: ['records[].key', 'records[].value']
  kinds: [value]
  subjectContains: '\"length\":{\"type\":\"Buffer\"'
witness:
  suite: avro
  event: '{"records":{"t-0":[{"value":"BAxsZW5ndGgAEl9fcHJvdG9fXwAA"}]}}'
  value:
    type: avro
    schema: '{"type":"map","values":"bytes"}'
  reads: [value]
  printed: true
