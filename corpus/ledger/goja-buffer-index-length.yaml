format: 1
id: goja-buffer-index-length
kind: oracle
why: >-
  The same as goja-buffer-index, where the value has a length key of its own, so that Node fails
  one step later and in other words.
right: go
match:
  oracle: goja
  suites: [avro]
  paths: ['records[].value']
  kinds: [rejects]
  subjectContains: argument must be a buffer
witness:
  suite: avro
  event: '{"records":{"t-0":[{"value":"BBJfX3Byb3RvX18CEl9fcHJvdG9fXwAAAjEEDGxlbmd0aAJhEl9fcHJvdG9fXwAAAA=="}]}}'
  value:
    type: avro
    schema: '{"type":"map","values":{"type":"map","values":"bytes"}}'
  reads: [value]
