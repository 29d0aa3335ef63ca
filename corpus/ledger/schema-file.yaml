format: 1
id: schema-file
kind: limit
why: >-
  avro-js takes a schema that is not JSON and contains a slash for a file path, and reads that file.
  Go never touches the file system while decoding.
right: go
mapping: >-
  Read or embed the file, and pass its text to avro.New.
witness:
  suite: avro
  event: '{"records":{"t-0":[{"value":"AA=="}]}}'
  value:
    type: avro
    schema: 'no/such/schema.avsc'
  reads: [value]
