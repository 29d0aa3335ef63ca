package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	brokercheck "github.com/kafkaparity/kafkaparity/broker/check"
	"github.com/kafkaparity/kafkaparity/diff"
)

// The programs in testdata stand in for parity and go, and fail as $TROUBLE says.
func tonight(t *testing.T, trouble string, shard, shards int) (*night, *diff.Report) {
	t.Helper()
	programs, err := filepath.Abs("testdata")
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", programs+string(os.PathListSeparator)+os.Getenv("PATH"))
	t.Setenv("TROUBLE", trouble)
	n := &night{parity: "parity", root: t.TempDir(), out: t.TempDir(), kept: t.TempDir(), budget: time.Hour, seed: 7, shard: shard, shards: shards}
	if trouble == "hang" {
		n.budget = 200 * time.Millisecond
	}
	source := "func FuzzOne(f *testing.F) {}\nfunc FuzzyHelper() {}\nfunc FuzzTwo(f *testing.F) {}\n"
	if err := os.WriteFile(filepath.Join(n.root, "a_test.go"), []byte(source), 0o644); err != nil {
		t.Fatal(err)
	}
	r, err := n.run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return n, r
}

func TestShardsRunEachStepOnce(t *testing.T) {
	steps := func(shards int) (names []string) {
		var reports []*diff.Report
		for shard := range shards {
			n, r := tonight(t, "", shard, shards)
			dirs, _ := os.ReadDir(n.stepDir(""))
			for _, dir := range dirs {
				names = append(names, dir.Name())
			}
			reports = append(reports, r)
		}
		merged, err := diff.Merge(reports...)
		if err != nil {
			t.Fatal(err)
		}
		if merged.RequireShards(); merged.ExitCode() != diff.ExitClean {
			t.Errorf("%d shards: %q", shards, merged.Incomplete)
		}
		if reports[0].RequireShards(); reports[0].Complete != (shards == 1) {
			t.Errorf("one shard of %d: %q", shards, reports[0].Incomplete)
		}
		slices.Sort(names)
		return names
	}
	pinned, err := brokercheck.PinnedKafka()
	if err != nil {
		t.Fatal(err)
	}
	if got, want := strings.Join(steps(1), " "), "FuzzOne FuzzTwo campaign corpus-goja corpus-node kafka-"+pinned+" kafka-4.4.0"; got != want {
		t.Errorf("one shard ran %s", got)
	}
	if got, want := strings.Join(steps(3), " "), "FuzzOne FuzzTwo campaign campaign campaign corpus-goja corpus-node kafka-"+pinned+" kafka-4.4.0"; got != want {
		t.Errorf("three shards ran %s", got)
	}
}

func TestAStepThatFailsNeverPasses(t *testing.T) {
	for trouble, want := range map[string]string{
		"no-report":   "kafka-4.4.0: it left no report (exit status 2)\nno Java",
		"late-crash":  "campaign: exit status 2",
		"build-error": "FuzzOne: it did not fuzz to the end",
		"hang":        "campaign: it left no report (the time ran out",
	} {
		if _, r := tonight(t, trouble, 0, 1); r.ExitCode() != diff.ExitIncomplete || !strings.Contains(strings.Join(r.Incomplete, "\n"), want) {
			t.Errorf("%s: want %q in %q", trouble, want, r.Incomplete)
		}
	}
}

func TestAFailedTargetIsAFinding(t *testing.T) {
	for trouble, id := range map[string]string{"panic": "native-FuzzOne", "divergence": "json-0123abcd"} {
		n, r := tonight(t, trouble, 0, 1)
		if r.ExitCode() != diff.ExitFindings || !slices.ContainsFunc(r.Findings, func(f *diff.Finding) bool { return f.ID == id }) {
			t.Fatalf("%s: want %s, got %v and %q", trouble, id, r.Findings, r.Incomplete)
		}
		if trouble == "panic" && !strings.Contains(r.Findings[0].String(), "index out of range") {
			t.Errorf("the finding does not give the cause:\n%s", r.Findings[0])
		}
		left, _ := filepath.Glob(filepath.Join(n.root, "testdata", "f*", "*", "*"))
		if _, err := os.Stat(filepath.Join(n.stepDir("FuzzOne"), "582528dd")); err != nil || len(left) > 0 {
			t.Errorf("%s: the input must move from the checkout to the report: %v, %q", trouble, err, left)
		}
	}
}
