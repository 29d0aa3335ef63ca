format: 1
id: inflated-size
kind: limit
why: >-
  A few kilobytes behind a Glue header can inflate to gigabytes. Go stops at a stated size; the
  reference never inflates.
right: neither
mapping: >-
  Raise Limits.InflatedBytes if real payloads inflate to more.
witness:
  suite: json
  event: '{"records":{"t-0":[{"value":"AwUAAAAAAAAAAAAAAAAAAAAAeJxTShwmQAkAKU5MDQ=="}]}}'
  value:
    type: json
  reads: [value]
  limits: {inflatedBytes: 100}
