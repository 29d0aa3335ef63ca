format: 1
id: franz-record-time
kind: oracle
why: >-
  kgo counts a record's time in nanoseconds, which overflow outside the years 1678 to 2262, and
  takes an attribute bit that Kafka has not assigned to mean that there is no time. Go keeps the
  milliseconds that were written.
right: go
match:
  suites: [wire]
  paths: [batches]
  kinds: [value]
  flaws: [time outside the years 1678 to 2262, unassigned attribute]
witness:
  suite: wire
  probe:
    op: batches
    bytes: AAAAAAAAAAAAAAA4AAAAAAI2tTkbAAAAAAAAACAAAAAAAAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAQwAAAABAQA=
