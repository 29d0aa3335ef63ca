format: 1
id: kfake-invalid-record
kind: oracle
why: >-
  Kafka refuses a batch that is cut short, or miscounts its records, with INVALID_RECORD. kfake says
  CORRUPT_MESSAGE, which a client retries.
right: judge
match:
  oracle: kfake
  against: judge
  suites: [broker]
  paths: [cut-short, wrong-record-count]
  kinds: [value]
  subjectContains: CORRUPT_MESSAGE
  referenceContains: INVALID_RECORD
witness:
  suite: broker
  probe:
    op: batches/cut-short
