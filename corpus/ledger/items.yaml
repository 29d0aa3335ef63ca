format: 1
id: items
kind: limit
why: >-
  Seven bytes can claim 2^40 array items. The reference builds them until Node's heap is exhausted;
  Go refuses before it allocates.
right: go
mapping: >-
  Raise Limits.Items if real payloads hold more.
witness:
  suite: avro
  event: '{"records":{"t-0":[{"value":"gICAgIBAAA=="}]}}'
  value:
    type: avro
    schema: '{"type":"array","items":"null"}'
  reads: [value]
