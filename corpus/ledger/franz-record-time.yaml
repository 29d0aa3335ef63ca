format: 1
id: franz-record-time
kind: oracle
why: >-
  kgo takes an attribute bit that Kafka has not assigned to mean that records have no time of
  their own, and gives each its batch's latest. Go keeps the time that was written.
right: go
match:
  suites: [wire]
  paths: [batches]
  kinds: [value]
  flaws: [unassigned attribute]
witness:
  suite: wire
  probe:
    op: batches
    params: {from: 6}
    bytes: AAAAAAAAAAYAAABB///9jwLquYS0AIAAAAAAAAAAAAAAJxAAAAGjGGRP/gAAAAAAAAAAAAUAD0JAAAAAAR4A3bYNAAABAgCIAP+ATX8=
