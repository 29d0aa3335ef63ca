format: 1
id: typed-data-format
kind: boundary
why: >-
  A typed decoder refuses a record whose schema metadata names another format. The dynamic codecs
  follow the reference, which never looks at dataFormat.
right: go
mapping: >-
  Use that format's decoder, or consumer.Bytes.
match:
  suites: [typed]
  paths: ['records[].key', 'records[].value', 'records[].headers', 'records[].key(error)', 'records[].value(error)', 'records[].headers(error)']
  kinds: [rejects, error-name]
  subjectContains: the record's dataFormat is
witness:
  suite: typed
  event: '{"records":{"t-0":[{"value":"AmE=","valueSchemaMetadata":{"dataFormat":"AVRO","schemaId":"1"}}]}}'
  reads: [key, value]
