format: 1
id: proto-key-dropped
kind: quirk
why: >-
  Both libraries assign a map's entries to a plain object, so an entry whose key is __proto__
  vanishes.
right: go
witness:
  suite: avro
  event: '{"records":{"t-0":[{"value":"AhJfX3Byb3RvX18CAA=="}]}}'
  value:
    type: avro
    schema: '{"type":"map","values":"int"}'
  reads: [value]
  encoded:
    records[0].value: '{"__proto__":1}'
