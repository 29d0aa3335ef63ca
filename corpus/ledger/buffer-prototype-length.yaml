format: 1
id: buffer-prototype-length
kind: boundary
why: >-
  As buffer-prototype, but the map also has the key length. Before Node 24, the toJSON that it
  inherits then finds a length, and prints the map as if it were a Buffer. Later releases throw.
right: go
mapping: >-
  Values have no prototypes, so the map prints.
match:
  suites: [avro]
  paths: ['records[].key', 'records[].value']
  kinds: [value, accepts]
  printed: true
  payloadContains: [__proto__, length]
  referenceContainsOneOf: ['{\"type\":\"Buffer\",\"data\":[', called on incompatible receiver]
witness:
  suite: avro
  event: '{"records":{"t-0":[{"value":"BAxsZW5ndGgAEl9fcHJvdG9fXwAA"}]}}'
  value:
    type: avro
    schema: '{"type":"map","values":"bytes"}'
  reads: [value]
  printed: true
