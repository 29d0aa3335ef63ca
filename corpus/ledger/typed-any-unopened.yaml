format: 1
id: typed-any-unopened
kind: boundary
why: >-
  A generated type holds an Any as bytes, so what is inside one counts towards no limit. The dynamic
  codec opens it, as the reference does, and counts it.
right: neither
mapping: >-
  Bound what you unpack with proto.UnmarshalOptions.
match:
  suites: [typed]
  paths: ['records[].value']
  kinds: [accepts]
  subjectContains: '"@type"'
  referenceContains: 'Error over '
witness:
  suite: typed
  event: '{"records":{"t-0":[{"value":"GhkSFwoVZ29vZ2xlLnByb3RvYnVmLk1peGlu"}]}}'
  value:
    type: protobuf
    schema: 'import "google/protobuf/api.proto";'
    message: google.protobuf.Api
  reads: [value]
  limits: {depth: 3}
