#!/usr/bin/env bash
# merge-night.sh SHARDS KEPT OUT
# Merges the shards' artifacts into one report in OUT, prints it as Markdown and exits as it says.
# KEPT takes the shards' inputs, and the report as the next night's baseline.
set -euo pipefail
shopt -s globstar nullglob
shards=$1 kept=$2 out=$3

mkdir -p "$kept/corpus/native" "$out/steps"
inputs=("$shards"/**/corpus/kept.jsonl)
if ((${#inputs[@]})); then LC_ALL=C sort -u -o "$kept/corpus/kept.jsonl" "${inputs[@]}"; fi
for dir in "$shards"/**/corpus/native; do cp -R "$dir/." "$kept/corpus/native"; done
for dir in "$shards"/**/nightly/steps; do cp -R "$dir/." "$out/steps"; done

baseline=()
if [[ -f $kept/report.json ]]; then baseline=(--baseline "$kept/report.json"); fi
status=0
parity report "$shards"/**/nightly/report.json "${baseline[@]}" --out "$out" --format markdown || status=$?
# After an incomplete night, what it did not reach would come back as new.
if ((status <= 1)); then cp "$out/report.json" "$kept/report.json"; fi
exit "$status"
