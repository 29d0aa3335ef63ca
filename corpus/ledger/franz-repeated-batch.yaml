format: 1
id: franz-repeated-batch
kind: oracle
why: >-
  kgo refuses a batch that comes twice if it is the last, or a gap follows it, since by its offsets
  alone it could be another one, damaged. Go compares the bytes, and passes over a copy.
right: go
match:
  suites: [wire]
  paths: [batches]
  kinds: [accepts]
  flaws: [a batch comes twice]
  referenceContains: but the previous batch ends at
witness:
  suite: wire
  probe:
    op: batches
    params: {from: 9223372036854775804}
    bytes: f/////////wAAAAxAAAACAJRzyCoAAgAAAAA//////////8AAAGjGFxP6AAAAAAAAAAA/eL0ZN/iAAAAAH/////////8AAAAMQAAAAgCUc8gqAAIAAAAAP//////////AAABoxhcT+gAAAAAAAAAAP3i9GTf4gAAAAA=
