format: 1
id: node-base64-low-byte
kind: quirk
why: >-
  Node 20, 22 and 24 drop the high byte of each character in base64, so that U+0141 counts as the
  digit A. So does Node 26.10. Node 26.15 skips it, as all do any other character that is no digit.
right: go
witness:
  suite: avro
  event: '{"records":{"t-0":[{"value":"\u0141Dg=="}]}}'
  value:
    type: avro
    schema: '"int"'
  reads: [value]
  encoded:
    records[0].value: '7'
