#!/usr/bin/env bash
# issue.sh NAME TITLE REPORT.md
# Opens an issue labelled NAME with the report, or adds it to the one that is open. The run's artifact is NAME too.
set -euo pipefail
name=$1 title=$2 report=$3

body() {
  if [[ -f $report ]]; then cat "$report"; else echo "The run left no report."; fi
  cat <<END

[The run]($GITHUB_SERVER_URL/$GITHUB_REPOSITORY/actions/runs/$GITHUB_RUN_ID) has the logs. For the page and the cases:

    gh run download $GITHUB_RUN_ID --name $name --dir $(dirname "$report")
END
}

gh label create "$name" --force --color B3261E
open=$(gh issue list --label "$name" --state open --limit 1 --json number --jq '.[].number')
if [[ -n $open ]]; then
  body | gh issue comment "$open" --body-file -
else
  body | gh issue create --label "$name" --title "$title" --body-file -
fi
