format: 1
id: kfake-failed-login
kind: oracle
why: >-
  Kafka answers a wrong password or an unknown user with SASL_AUTHENTICATION_FAILED. kfake closes
  the connection.
right: judge
match:
  oracle: kfake
  against: judge
  suites: [broker]
  paths: [login]
  kinds: [value]
  subjectContains: the broker hung up
  referenceContains: SASL_AUTHENTICATION_FAILED
witness:
  suite: broker
  probe:
    op: security/sasl-plaintext-plain-wrong-password
