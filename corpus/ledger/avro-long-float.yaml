format: 1
id: avro-long-float
kind: quirk
why: >-
  avro-js sums a long in a float. Past 2^52 the sign can be rounded away, and from 2^53 - 1 on,
  which takes in every nanosecond timestamp, the read fails. So does a schema with such a default.
right: go
witness:
  suite: avro
  event: '{"records":{"t-0":[{"value":"gYCAgICAgBA="},{"value":"goCAgICAgCA="}]}}'
  value:
    type: avro
    schema: '"long"'
  reads: [value]
  encoded:
    records[0].value: '-4503599627370497'
    records[1].value: '9007199254740993'
