format: 1
id: franz-impossible-log
kind: oracle
why: >-
  Where offsets go backwards, or the aborted transactions do not fit the markers, kgo and Kafka's
  Java consumer filter in different ways. No broker sends either. Go follows the Java consumer.
right: go
match:
  suites: [wire]
  paths: [batches]
  kinds: [value, length, type]
  flaws: [offsets out of order, aborted transactions that do not fit the log]
witness:
  suite: wire
  probe:
    op: batches
    params: {producer0: 0, aborted0: 1}
    bytes: AAAAAAAAAAAAAAA/AAAAAAIlVAZvABAAAAABAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAgwAAAABAQAMAAACAQEA
