format: 1
id: franz-damaged-batch
kind: oracle
why: >-
  kgo reads past some damage that Go refuses, since going on could lose records or never end:
  offsets that a batch cannot have, bytes in a batch that claims no records, a marker with no
  type, and batches that overlap. Go does not open a batch that it passes over, as Kafka's Java
  consumer does not, so damage inside one is an error only to kgo.
right: go
match:
  suites: [wire]
  paths: [batches]
  kinds: [rejects, accepts]
  flaws: [bad batch header, bad compressed data, bad record, bad marker, batches overlap]
witness:
  suite: wire
  probe:
    op: batches
    params: {from: 1}
    bytes: AAAAAAAAAAEAAAAyAJiWfgLMe7zSAAAAAPxJAAAAAIAAAAL/////////////////////AAUgmJkcAAAAAAE=
