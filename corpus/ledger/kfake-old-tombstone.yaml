format: 1
id: kfake-old-tombstone
kind: oracle
why: >-
  Kafka keeps a tombstone for delete.retention.ms from the first compaction that meets it. kfake
  counts from the tombstone's timestamp, and so removes an old one at once.
right: judge
match:
  oracle: kfake
  against: judge
  suites: [broker]
  paths: [tombstone kept]
  kinds: [value]
  subjectContains: 'false'
witness:
  suite: broker
  probe:
    op: compaction/old-tombstone
