format: 1
id: franz-damaged-batch
kind: oracle
why: >-
  In a batch whose CRC is right, kgo stops without an error at a record that it cannot read, and
  checks neither the count of records nor their offsets. Go fails, since going on would lose
  records or never end. Go does not open a batch that it passes over, as Kafka's Java consumer
  does not, so damage inside one is no error.
right: go
match:
  suites: [wire]
  paths: [batches]
  kinds: [rejects, accepts, value, length, type]
  flaws: [bad batch header, bad compressed data, bad record, bad marker]
witness:
  suite: wire
  probe:
    op: batches
    bytes: AAAAAAAAAAAAAAA4AAAAAAJ064e+AAAAAAABAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAgwAAAABAQA=
