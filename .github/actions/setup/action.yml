name: Set up
description: Go, and Node and Java for the reference and for Kafka

runs:
  using: composite
  steps:
    - uses: actions/setup-go@v6
      with:
        go-version-file: go.mod
    - uses: actions/setup-node@v5
      with:
        node-version: 26
    - uses: actions/setup-java@v5
      with:
        distribution: temurin
        java-version: 25
