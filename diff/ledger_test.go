package diff_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/kafkaparity/kafkaparity/diff"
)

func TestReadLedger(t *testing.T) {
	const entry = `format: 1
id: mine
kind: accepted
why: because
right: go
match: {suites: [json], paths: ['records[].value'], kinds: [value]}
witness: {suite: json, event: '{}'}
`
	for _, row := range []struct{ reason, text, wantError string }{
		{"a whole entry", entry, ""},
		{"as Windows saves it", "\uFEFF" + strings.ReplaceAll(entry, "\n", "\r\n"), ""},
		{"a later format", strings.Replace(entry, "format: 1", "format: 2", 1), "format 2"},
		{"no reason", strings.Replace(entry, "because", "''", 1), "why"},
		{"a wildcard", strings.Replace(entry, "[value]", "[]", 1), "no wildcards"},
		{"no witness", strings.Replace(entry, "'{}'", "''", 1), "witness"},
		{"a misspelt member", strings.Replace(entry, "right:", "rihgt:", 1), "rihgt"},
		{"a quirk that does not exist", strings.Replace(entry, "accepted", "quirk", 1), "no quirk"},
	} {
		ledger, err := diff.ReadLedger(fstest.MapFS{"mine.yaml": {Data: []byte(row.text)}})
		if row.wantError == "" && (err != nil || ledger.Find("mine") == nil) {
			t.Errorf("%s: %v", row.reason, err)
		}
		if row.wantError != "" && (err == nil || !strings.Contains(err.Error(), row.wantError) || !strings.Contains(err.Error(), "mine.yaml")) {
			t.Errorf("%s: got %v, want an error that names the file and %q", row.reason, err, row.wantError)
		}
	}
}
