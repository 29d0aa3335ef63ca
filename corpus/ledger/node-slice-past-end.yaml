format: 1
id: node-slice-past-end
kind: quirk
why: >-
  A string's negative length is cut off by the payload's end. On Node 26 avro-js steps back by it
  and gives an empty string, as under avro-lenient-wire. Node 20, 22 and 24 throw a RangeError.
right: go
witness:
  suite: avro
  event: '{"records":{"t-0":[{"value":"gQ=="}]}}'
  value:
    type: avro
    schema: '"string"'
  reads: [value]
  encoded:
    records[0].value: '{"$":"malformed"}'
