format: 1
id: franz-later-tags
kind: oracle
why: >-
  At Fetch v12 and Produce v9, kmsg interprets tags that Kafka assigned only in later versions. Go
  keeps them as it does any tag that the version does not have.
right: go
match:
  suites: [wire]
  paths: [request, response]
  kinds: [extra, value]
  flaws: [perhaps a tag of a later version]
witness:
  suite: wire
  probe:
    op: response
    params: {api: 1, version: 12}
    bytes: AAAAAAAAAAAAAAEBAAEB
