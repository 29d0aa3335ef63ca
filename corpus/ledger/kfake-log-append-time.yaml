format: 1
id: kfake-log-append-time
kind: oracle
why: >-
  In a topic with LogAppendTime, Kafka stamps each batch with its own clock. kfake leaves the
  producer's times.
right: judge
match:
  oracle: kfake
  against: judge
  suites: [broker]
  paths: [read appended]
  kinds: [value]
  referenceContains: when appended
witness:
  suite: broker
  probe:
    op: time/log-append
