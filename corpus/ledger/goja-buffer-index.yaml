format: 1
id: goja-buffer-index
kind: oracle
why: >-
  When a map's __proto__ key has made it inherit from a Buffer, V8 drops a later key that is an index
  past the Buffer's end, but first converts its value to a number. That throws if the value too
  inherits from a Buffer. goja converts nothing. With quirks, Go follows Node.
right: go
match:
  oracle: goja
  suites: [avro]
  paths: ['records[].value']
  kinds: [rejects]
  subjectContains: called on incompatible receiver
witness:
  suite: avro
  event: '{"records":{"t-0":[{"value":"BBJfX3Byb3RvX18CEl9fcHJvdG9fXwAAAjECEl9fcHJvdG9fXwAAAA=="}]}}'
  value:
    type: avro
    schema: '{"type":"map","values":{"type":"map","values":"bytes"}}'
  reads: [value]
