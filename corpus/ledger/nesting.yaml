format: 1
id: nesting
kind: limit
why: >-
  The reference follows nesting until the stack ends, at a depth that depends on the Node version.
  Go refuses at a stated depth.
right: neither
mapping: >-
  Raise Limits.Depth if real payloads nest deeper.
witness:
  suite: json
  event: '{"records":{"t-0":[{"value":"W1tbW11dXV0="}]}}'
  value:
    type: json
  reads: [value]
  limits: {depth: 3}
