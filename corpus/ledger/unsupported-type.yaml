format: 1
id: unsupported-type
kind: boundary
why: >-
  The reference picks a deserializer by name, and fails an invocation with records if the name is
  unknown.
right: neither
mapping: >-
  A codec is a value, so an unknown one does not compile. On the command line it is a usage error.
match:
  suites: [consumer]
  paths: ['case']
  kinds: [steps]
  twist: unsupported-type
witness:
  suite: consumer
  event: '{"records":{"t-0":[{"value":"e30="}]}}'
  value:
    type: xml
  reads: [value]
  twist: unsupported-type
