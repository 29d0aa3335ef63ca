format: 1
id: prototypes
kind: boundary
why: >-
  JavaScript values inherit properties: constructor on every object, $toBuffer on an Avro record,
  and defaults and oneof names on a Protobuf message.
right: neither
mapping: >-
  Get finds own members only. protobuf.WithDefaults gives absent fields their defaults.
match:
  suites: [consumer]
  paths: ['records[].value']
  kinds: [value]
  twist: prototypes
witness:
  suite: consumer
  event: '{"records":{"t-0":[{"value":"e30="}]}}'
  value:
    type: json
    parser: lookup
  reads: [value]
  twist: prototypes
