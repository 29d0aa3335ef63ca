format: 1
id: typed-dynamicpb-map-key
kind: oracle
why: >-
  The suite reads generated schemas into dynamicpb messages, and there protobuf-go panics on a map
  entry whose key comes again with the wrong wire type. Generated types take another path, and read it.
right: reference
match:
  suites: [typed]
  paths: ['records[].key', 'records[].value', 'records[].headers', 'records[].key(error)', 'records[].value(error)', 'records[].headers(error)']
  kinds: [rejects, error-name]
  subjectContains: 'panic: type mismatch: cannot convert nil to map key'
witness:
  suite: typed
  event: '{"records":{"t-0":[{"value":"CgQKAAgA"}]}}'
  value:
    type: protobuf
    schema: 'syntax = "proto3"; message M { map<string, int32> a = 1; }'
    message: M
  reads: [value]
