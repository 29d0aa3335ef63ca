version: "2"
run:
  build-tags: [live, browser]
linters:
  default: standard
  enable:
    - copyloopvar
    - durationcheck
    - errorlint
    - exhaustive
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilerr
    - noctx
    - nolintlint
    - revive
    - thelper
    - unconvert
    - unparam
    - usetesting
    - wastedassign
  settings:
    exhaustive:
      default-signifies-exhaustive: true
  exclusions:
    presets: [std-error-handling]
    rules:
      # Messages keep the names in Kafka's definitions, such as TopicId.
      - {path: ^impl/wire/, linters: [revive, staticcheck], text: "var-naming|ST1003"}
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/kafkaparity/kafkaparity]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
