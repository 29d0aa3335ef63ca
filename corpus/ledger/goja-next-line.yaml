format: 1
id: goja-next-line
kind: oracle
why: >-
  When it converts a string to a number, goja takes U+0085 for white space and Node, like the
  ECMAScript specification, does not. It shows where a key or value is an object whose length is
  such a string, which the package checks for padding.
right: go
match:
  oracle: goja
  suites: [consumer]
  paths: ['records[].key(error)', 'records[].value(error)']
  kinds: [error-message]
  eventContains: '\u0085'
  subjectContains: Incorrect padding
witness:
  suite: consumer
  event: '{"records":{"t-0":[{"value":{"length":"\u00854"}}]}}'
  reads: [value]
