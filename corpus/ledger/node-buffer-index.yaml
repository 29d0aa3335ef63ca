format: 1
id: node-buffer-index
kind: quirk
why: >-
  When a map's __proto__ key has made it inherit from a Buffer, V8 drops a later key that is an index
  past the Buffer's end. Node 20, 22 and 24 first convert its value to a number, which throws if the
  value too inherits from a Buffer. Node 26 converts nothing.
right: go
witness:
  suite: avro
  event: '{"records":{"t-0":[{"value":"BBJfX3Byb3RvX18CEl9fcHJvdG9fXwAAAjACEl9fcHJvdG9fXwAAAA=="}]}}'
  value:
    type: avro
    schema: '{"type":"map","values":{"type":"map","values":"bytes"}}'
  reads: [value]
  encoded:
    records[0].value: '{"__proto__":{"__proto__":{"$":"bytes "}},"0":{"__proto__":{"$":"bytes "}}}'
