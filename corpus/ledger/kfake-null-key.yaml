format: 1
id: kfake-null-key
kind: oracle
why: >-
  Kafka refuses a message with no key in a compacted topic. kfake stores it.
right: judge
match:
  oracle: kfake
  against: judge
  suites: [broker]
  paths: [no key]
  kinds: [value]
  subjectContains: accepted
  referenceContains: INVALID_RECORD
witness:
  suite: broker
  probe:
    op: write/no-key-in-a-compacted-topic
