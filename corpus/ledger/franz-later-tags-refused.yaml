format: 1
id: franz-later-tags-refused
kind: oracle
why: >-
  kmsg refuses a Fetch v12 or Produce v9 message in which a tag that Kafka assigned only in a
  later version does not hold what it holds there. To Go its content is opaque.
right: go
match:
  suites: [wire]
  paths: [request, response]
  kinds: [accepts]
  flaws: [perhaps a tag of a later version]
  subjectContains: '"tag '
witness:
  suite: wire
  probe:
    op: response
    params: {api: 1, version: 12}
    bytes: AAAAAAAAAAAAAAEBAAA=
