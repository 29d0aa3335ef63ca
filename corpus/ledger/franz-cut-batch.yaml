format: 1
id: franz-cut-batch
kind: oracle
why: >-
  kgo refuses a partition's bytes that end in a cut-off batch and give no progress. Go's reader
  gives no records, and leaves it to the client, which fails if that partition came first in its
  request: only there must a broker send a whole batch.
right: go
match:
  suites: [wire]
  paths: [batches]
  kinds: [accepts]
  flaws: ['a cut-off batch, and no progress before it']
  referenceContains: only a part of the batch
witness:
  suite: wire
  probe:
    op: batches
    bytes: AA==
