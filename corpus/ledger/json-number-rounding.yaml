format: 1
id: json-number-rounding
kind: quirk
why: >-
  JSON.parse rounds an integer past 2^53, in a payload or in the event itself, where it can be an
  offset.
right: go
witness:
  suite: json
  event: '{"records":{"t-0":[{"value":"eyJpZCI6OTAwNzE5OTI1NDc0MDk5M30="}]}}'
  value:
    type: json
  reads: [value]
  encoded:
    records[0].value: '{"id":9007199254740993}'
