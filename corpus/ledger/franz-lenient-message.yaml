format: 1
id: franz-lenient-message
kind: oracle
why: >-
  kmsg reads a message that bytes follow, takes any negative length for null and null for empty,
  and lets tags repeat or come out of order. Go refuses such a message, since it has most likely
  been read with the wrong layout.
right: go
match:
  suites: [wire]
  paths: [request, response]
  kinds: [rejects]
  flaws: [trailing bytes, not as any writer spells it]
witness:
  suite: wire
  probe:
    op: response
    params: {api: 2, version: 1}
    bytes: AAAAAAA=
