package diff

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
)

func shardReport(shard string, findings ...*Finding) *Report {
	return &Report{
		Format: ReportFormat, Command: "fuzz", Oracle: Identity{Name: "node"}, Complete: true, Cases: 10, Findings: findings,
		Suites: []SuiteTotals{{JSON, Counts{Cases: 10, Equal: 10}, []EngineTotals{{"reference", Counts{Cases: 10, Equal: 10}}}}},
		Fuzz:   &FuzzTotals{Seed: 1, Shard: shard, Digest: shard[:1], Seconds: 10},
	}
}

func found(id, event string, count int) *Finding {
	return &Finding{ID: id, Suite: JSON, Count: count, Case: &Case{Event: event}}
}

func merge(t *testing.T, reports ...*Report) *Report {
	t.Helper()
	merged, err := Merge(reports...)
	if err != nil {
		t.Fatal(err)
	}
	merged.RequireShards()
	return merged
}

func TestMergeCountsAFindingOnceWithItsSmallestCase(t *testing.T) {
	a, b := shardReport("1/2", found("json-a", "long", 2), found("json-b", "x", 1)), shardReport("2/2", found("json-a", "ok", 3))
	b.Oracle.Name = "goja"
	for _, merged := range []*Report{merge(t, a, b), merge(t, b, a)} {
		f := merged.Findings[0]
		if len(merged.Findings) != 2 || f.Count != 5 || f.Case.Event != "ok" || merged.ExitCode() != ExitFindings {
			t.Errorf("got %d findings, the first %+v, and exit code %d", len(merged.Findings), f, merged.ExitCode())
		}
		if s := merged.Suites[0]; s.Cases != 20 || len(s.Engines) != 2 || s.Engines[0].Cases != 10 {
			t.Errorf("each oracle must keep its own column: %+v", s)
		}
	}
	if a.Findings[0].Count != 2 || a.Suites[0].Engines[0].Engine != "reference" {
		t.Error("merging changed its input")
	}
}

func TestAMissingShardMakesTheRunIncomplete(t *testing.T) {
	two := merge(t, shardReport("1/3"), shardReport("3/3"))
	if two.ExitCode() != ExitIncomplete || !slices.Equal(two.Incomplete, []string{"a shard is missing: 2/3"}) {
		t.Errorf("two shards of three: %q", two.Incomplete)
	}
	if one := merge(t, shardReport("1/3")); len(one.Incomplete) != 2 {
		t.Errorf("one shard of three: %q", one.Incomplete)
	}
	if late := merge(t, two, shardReport("2/3")); late.ExitCode() != ExitClean || late.Cases != 30 {
		t.Errorf("the late shard must complete the run: %q", late.Incomplete)
	}
	died := shardReport("2/3")
	died.MarkIncomplete("interrupted")
	if merged := merge(t, two, died); !slices.Equal(merged.Incomplete, died.Incomplete) || merged.Complete {
		t.Errorf("an incomplete shard: %q", merged.Incomplete)
	}
	if _, err := Merge(two, shardReport("3/3")); err == nil || !strings.Contains(err.Error(), "given twice") {
		t.Errorf("a repeated shard: %v", err)
	}
}

func TestMergeCountsRepeatedRecordsOnce(t *testing.T) {
	of := func(from, to int) *Report {
		var d distinct
		hashes := rand.NewPCG(1, 2)
		for i := range to {
			if hash := hashes.Uint64(); i >= from {
				d.add(hash)
			}
		}
		return &Report{Compared: d.count(), Sample: d.sample()}
	}
	for why, c := range map[string]struct {
		a, b            *Report
		want, tolerance float64
	}{
		"few are exact":          {of(0, 600), of(500, 900), 900, 0},
		"so are disjoint runs":   {of(0, 20_000), of(20_000, 30_000), 30_000, 0},
		"and a run repeated":     {of(0, 20_000), of(0, 20_000), 20_000, 0},
		"an overlap is measured": {of(0, 20_000), of(10_000, 40_000), 40_000, 0.03},
		"no sample, no overlap":  {of(0, 100), &Report{Compared: 50}, 150, 0},
	} {
		if got := merge(t, c.a, c.b).Compared; math.Abs(float64(got)/c.want-1) > c.tolerance {
			t.Errorf("%s: got %d, want %v", why, got, c.want)
		}
	}
}

func TestMergedGrowthCountsABehaviourWhenFirstMet(t *testing.T) {
	a, b := shardReport("1/2"), shardReport("2/2")
	a.Fuzz.SetGrowth(map[uint64]time.Duration{1: time.Second, 2: 8 * time.Second})
	b.Fuzz.SetGrowth(map[uint64]time.Duration{2: 2 * time.Second, 3: 9 * time.Second})
	f := merge(t, a, b).Fuzz
	if got, want := []Point{f.Growth[0], f.Growth[50], f.Growth[100]}, []Point{{0, 0}, {5, 2}, {10, 3}}; !slices.Equal(got, want) || f.Behaviours != 3 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestBaselineCallsGoneOnlyWhatCouldHaveBeenMet(t *testing.T) {
	r := shardReport("1/1", found("json-known", "", 9), found("json-new", "", 1))
	r.CompareWith(shardReport("1/1", found("json-known", "", 1), found("json-gone", "", 1), &Finding{ID: "avro-not-run", Suite: Avro}))
	var got []string
	for _, f := range r.Listed() {
		got = append(got, f.ID+" "+string(f.State))
	}
	if want := []string{"json-new new", "json-known known", "json-gone gone"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSidesMarkThePath(t *testing.T) {
	failed := &Error{Name: "TypeError", Message: "no", Cause: `{"code":1}`}
	for _, c := range []struct {
		step        Step
		inner, want string
	}{
		{Step{Value: `{"a":1,"ab":[2,3]}`}, ".ab[1]", `{"a":1,"ab":[2,»3«]}`},
		{Step{Value: `{"a.b":1,"a":{"b":2}}`}, `["a.b"]`, `{"a.b":»1«,"a":{"b":2}}`},
		{Step{Value: `{"$$x":1}`}, `["$x"]`, `{"$$x":»1«}`},
		{Step{Value: `{"a":1}`}, ".b", `{"a":1}»«`},
		{Step{Value: `{"\ud800":-0,"long enough to be indented":9007199254740993}`}, `["\ud800"]`, "{\n  \"\\ud800\": »-0«,\n  \"long enough to be indented\": 9007199254740993\n}"},
		{Step{Error: failed}, "", "»TypeError: no«"},
		{Step{Error: failed}, "(error)", "»TypeError: no«"},
		{Step{Error: failed}, "(cause).code", `{"code":»1«}`},
		{Step{Value: "1"}, "(logged)", "»[]«"},
	} {
		if side := sideOf("go", c.step, Difference{inner: c.inner}); string(side.Before+"»"+side.Marked+"«"+side.After) != c.want {
			t.Errorf("at %s: got %+v, want %s", c.inner, side, c.want)
		}
	}
}

func TestParseReport(t *testing.T) {
	const head = `{"format":1,"command":"run",`
	for text, want := range map[string]string{
		`{"format":2,"later":1}`:                "format 2",
		`{"format":1,"comm`:                     "not a whole report",
		`{}`:                                    "not a report",
		head + `"findings":[null]}`:             "id is missing",
		head + `"findings":[{"id":"../away"}]}`: "id is missing, or",
		head + `"sample":{"hashes":"AA=="}}`:    "damaged",
	} {
		if _, err := ParseReport([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
	for path, want := range map[string]string{
		"records[3].value#2.a[0]": "records[].value", "records[0].key(cause).x": "records[].key(cause)",
		"records[0].valueSchemaMetadata": "records[]", "event(error)": "event(error)", "decoded.Topics[0]": "decoded",
	} {
		r, err := ParseReport([]byte(head + `"findings":[{"id":"a","path":"` + path + `"}]}`))
		if err != nil {
			t.Fatal(err)
		}
		if got := r.Findings[0].Where(); got != want {
			t.Errorf("%s is at %s, want %s", path, got, want)
		}
	}
}

func TestAReportFromElsewhereCannotDriveTheTerminal(t *testing.T) {
	const escape = "\x1b[2J"
	report := Report{
		Suites: []SuiteTotals{{Suite: escape}}, Stale: []string{escape}, Fuzz: &FuzzTotals{Shard: escape},
		Explained: []*Explained{{ID: escape, Kind: escape, Right: escape}},
	}
	var text strings.Builder
	if err := report.WriteText(&text, false); err != nil || strings.Contains(text.String(), escape) {
		t.Errorf("got %q, %v", &text, err)
	}
}
