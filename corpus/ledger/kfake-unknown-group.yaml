format: 1
id: kfake-unknown-group
kind: oracle
why: >-
  Asked for the commits of a group that does not exist, Kafka answers that there are none. kfake
  answers GROUP_ID_NOT_FOUND, which franz-go passes on. Our client gives Kafka's answer on both.
right: go
match:
  oracle: kfake
  suites: [broker]
  paths: [case]
  kinds: [death]
  eventContains: groups/commits-of-an-unknown-group
  referenceContains: GROUP_ID_NOT_FOUND
witness:
  suite: broker
  probe:
    op: groups/commits-of-an-unknown-group
