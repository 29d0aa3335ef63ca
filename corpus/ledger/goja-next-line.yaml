format: 1
id: goja-next-line
kind: oracle
why: >-
  When it converts a string to a number, goja takes U+0085 for white space and Node, like the
  ECMAScript specification, does not. It shows in a header byte that is given as such a string.
right: go
match:
  oracle: goja
  suites: [consumer]
  paths: ['records[].headers']
  kinds: [value]
  eventContains: '\u0085'
witness:
  suite: consumer
  event: '{"records":{"t-0":[{"headers":[{"h":["\u008565"]}]}]}}'
  reads: [headers]
