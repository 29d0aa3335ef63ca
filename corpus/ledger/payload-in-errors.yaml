format: 1
id: payload-in-errors
kind: quirk
why: >-
  The reference puts the whole payload in its decode errors and its JSON diagnostic, and so in the
  logs, and never says which record failed. Go gives the topic, partition, offset and cause instead.
right: go
witness:
  suite: avro
  event: '{"records":{"t-0":[{"topic":"orders","partition":3,"offset":15,"value":"DHNlY3JldCE="}]}}'
  value:
    type: avro
    schema: '"string"'
  reads: [value]
  encoded:
    records[0].value: '{"$":"malformed"}'
