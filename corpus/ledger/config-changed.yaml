format: 1
id: config-changed
kind: boundary
why: >-
  The reference keeps the caller's configuration object and reads it again for each record, so a
  later change takes effect.
right: neither
mapping: >-
  New and NewHandler copy the Config. Make another consumer to change it.
match:
  suites: [consumer]
  paths: ['records[].value']
  kinds: [type]
  twist: config-changed
witness:
  suite: consumer
  event: '{"records":{"t-0":[{"value":"e30="}]}}'
  value:
    type: json
  reads: [value]
  twist: config-changed
