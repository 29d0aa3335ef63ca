name: gate

on:
  pull_request:
    paths:
      - reference/pin/package.json
      - reference/pin/package-lock.json
  schedule:
    - cron: "43 4 * * 1"
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  # The base branch's parity holds the old pin, and the pull request's is the candidate.
  pin:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          persist-credentials: false
      - uses: actions/checkout@v5
        with:
          path: out/head
          sparse-checkout: reference/pin
          persist-credentials: false
      - uses: ./.github/actions/setup
      - run: go install ./cmd/parity
      - run: parity gate --candidate out/head/reference/pin --time 10m --out out/gate
      - if: ${{ !cancelled() }}
        run: cat out/gate/report.md >> "$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: gate
          path: out/gate
          overwrite: true

  # This runs code that upstream has just published, so it has no token that can write.
  newest:
    if: github.event_name != 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        upstream: [powertools, avro-js, protobufjs, node, kafka]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - if: matrix.upstream == 'node'
        uses: actions/setup-node@v5
        with:
          node-version: latest
      - name: Name the candidate
        env:
          UPSTREAM: ${{ matrix.upstream }}
          GH_TOKEN: ${{ github.token }}
        run: |
          case $UPSTREAM in
            powertools) candidate=@aws-lambda-powertools/kafka@latest ;;
            node) candidate=$(command -v node) ;;
            kafka) candidate=kafka@$(gh api --paginate repos/apache/kafka/tags --jq '.[].name' | grep -E '^[0-9]+(\.[0-9]+){2}$' | sort -V | tail -n 1) ;;
            *) candidate=$UPSTREAM@latest ;;
          esac
          echo "CANDIDATE=$candidate" >> "$GITHUB_ENV"
      - uses: ./.github/actions/setup
      - run: go install ./cmd/parity
      - run: parity gate --candidate "$CANDIDATE" --time 20m --out out/gate
      - if: ${{ !cancelled() }}
        run: cat out/gate/report.md >> "$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: gate-${{ matrix.upstream }}
          path: out/gate
          overwrite: true
