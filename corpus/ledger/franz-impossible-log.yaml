format: 1
id: franz-impossible-log
kind: oracle
why: >-
  Where the aborted transactions do not fit the markers, kgo and Kafka's Java consumer filter in
  different ways. No broker sends that. Go follows the Java consumer.
right: go
match:
  suites: [wire]
  paths: [batches]
  kinds: [value, length, type]
  flaws: [aborted transactions that do not fit the log]
witness:
  suite: wire
  probe:
    op: batches
    params: {producer0: 0, aborted0: 1}
    bytes: AAAAAAAAAAAAAAA/AAAAAAIlVAZvABAAAAABAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAgwAAAABAQAMAAACAQEA
