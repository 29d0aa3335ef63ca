format: 1
id: event-size
kind: limit
why: >-
  The reference takes an event of any size. Go refuses one far larger than Lambda delivers.
right: neither
mapping: >-
  Raise Limits.EventBytes to read larger events outside Lambda.
witness:
  suite: consumer
  event: '{"records":{"t-0":[{"value":"YQ=="}]}}'
  reads: [value]
  limits: {eventBytes: 16}
