name: nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
    inputs:
      time:
        description: Each shard's time budget, up to 5h
        default: 1h

permissions:
  contents: read

# Each night starts from what the last one kept.
concurrency: nightly

defaults:
  run:
    shell: bash

jobs:
  shard:
    runs-on: ubuntu-latest
    timeout-minutes: 330
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./.github/actions/setup
      - uses: actions/cache/restore@v4
        with:
          path: out/kept
          key: nightly-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: nightly-
      # The merged report decides whether the night failed.
      - name: Run the shard
        continue-on-error: true
        env:
          TIME: ${{ inputs.time || '1h' }}
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        run: make nightly FLAGS="--shard $SHARD --seed $GITHUB_RUN_NUMBER --corpus out/kept/corpus"
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: |
            out/nightly
            out/kept/corpus
          overwrite: true
          retention-days: 3

  report:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read
      issues: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: actions/cache/restore@v4
        with:
          path: out/kept
          key: nightly-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: nightly-
      - uses: actions/download-artifact@v5
        with:
          pattern: shard-*
          path: out/shards
      - name: Merge the shards
        run: |
          go install ./cmd/parity
          .github/merge-night.sh out/shards out/kept out/nightly >> "$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: nightly
          path: out/nightly
          overwrite: true
      - if: ${{ !cancelled() }}
        uses: actions/cache/save@v4
        with:
          path: out/kept
          key: nightly-${{ github.run_id }}-${{ github.run_attempt }}
      - name: Open or update the issue
        if: ${{ failure() }}
        env:
          GH_TOKEN: ${{ github.token }}
        run: .github/issue.sh nightly "The nightly run fails" out/nightly/report.md
