package diff_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/impl/limit"
	"github.com/kafkaparity/kafkaparity/impl/quirk"
)

// always is an engine that sees the same in every case.
type always diff.Observation

func (a always) Observe(_ context.Context, cases []*diff.Case) ([]diff.Observation, error) {
	observations := make([]diff.Observation, len(cases))
	for i := range observations {
		observations[i] = diff.Observation(a)
	}
	return observations, nil
}

// switched is a subject that gives on when all of needed are set, and otherwise off.
func switched(needed quirk.Set, on, off diff.Observation) diff.Subject {
	return func(quirks quirk.Set) diff.Engine {
		if quirks.Has(needed) {
			return always(on)
		}
		return always(off)
	}
}

var testLedger = diff.Ledger{
	{ID: "json-number-rounding", Kind: diff.EntryQuirk},
	{ID: "registry-frame-kept", Kind: diff.EntryQuirk},
	{ID: "items", Kind: diff.EntryLimit},
	{ID: "ending", Kind: diff.EntryBoundary, Match: diff.Match{
		Suites: []diff.Suite{diff.JSON}, Paths: []string{"records[].value"}, Kinds: []diff.Kind{diff.KindLength},
	}},
}

func weigh(t *testing.T, subject diff.Subject, reference diff.Observation, encoded string) diff.Verdict {
	t.Helper()
	c := &diff.Case{Name: "case", Suite: diff.JSON}
	if encoded != "" {
		c.Encoded = map[string]string{"records[0].value": encoded}
	}
	pipeline := diff.Pipeline{Subject: subject, Reference: always(reference), Ledger: testLedger}
	verdicts, err := pipeline.Run(t.Context(), []*diff.Case{c})
	if err != nil {
		t.Fatal(err)
	}
	return verdicts[0]
}

func TestVerdicts(t *testing.T) {
	const rounding = quirk.JSONNumberRounding
	refusal := threw("E", "too many")
	refusal.Steps[1].Error.Limit = limit.Items
	for _, row := range []struct {
		reason    string
		subject   diff.Subject
		reference diff.Observation
		encoded   string
		want      []string
	}{
		{"equal sides", switched(rounding, gave("1"), gave("1")), gave("1"), "1", nil},
		{"a quirk explains a difference", switched(rounding, gave("2"), gave("1")), gave("2"), "1", []string{"explained: value [json-number-rounding] go"}},
		{
			"two quirks are named when both are needed, and no third",
			switched(rounding|quirk.RegistryFrameKept, gave("2"), gave("1")), gave("2"), "",
			[]string{"explained: value [json-number-rounding registry-frame-kept] "},
		},
		{"a quirk with no ledger entry explains nothing", switched(quirk.HeadersRequired, gave("2"), gave("1")), gave("2"), "", []string{"reference: value [] "}},
		{"a wrong value is a finding", switched(rounding, gave("1"), gave("1")), gave("2"), "", []string{"reference: value [] "}},
		{"so is one that shows only with all quirks", switched(rounding, gave("3"), gave("2")), gave("2"), "", []string{"reference: value [] "}},
		{
			"a known difference does not hide a second in the same value",
			switched(rounding, gave(`{"a":2,"b":7}`), gave(`{"a":1,"b":7}`)), gave(`{"a":2,"b":8}`), "",
			[]string{"explained: value.a [json-number-rounding] ", "reference: value.b [] "},
		},
		{
			"nor does a boundary", switched(rounding, gave("[7]"), gave("[7]")), gave("[8,9]"), "",
			[]string{"explained: value [ending] ", "explained: value [ending] ", "reference: value[0] [] "},
		},
		{
			"a quirk is no excuse when the judge sides with the reference", switched(rounding, gave("2"), gave("1")), gave("2"), "2",
			[]string{"explained: value [json-number-rounding] reference", "judge: value [] reference"},
		},
		{"a fault that both sides share is found by the judge", switched(rounding, gave("1"), gave("1")), gave("1"), diff.Malformed, []string{"judge: value [] neither"}},
		{
			"a limit's own error explains the reference's death", switched(rounding, refusal, refusal), diff.Observation{Death: diff.HeapExhausted}, "",
			[]string{"explained: case [items] ", "explained: case [items] "},
		},
		{"no other error does", switched(rounding, threw("E", "m"), threw("E", "m")), diff.Observation{Death: diff.HeapExhausted}, "", []string{"reference: case [] "}},
	} {
		v := weigh(t, row.subject, row.reference, row.encoded)
		var got []string
		describe := func(label diff.Against, d diff.Divergence) {
			got = append(got, fmt.Sprintf("%s: %s %v %s", label, strings.TrimPrefix(d.Path, "records[0]."), d.Entries, d.Judged))
		}
		for _, d := range v.Explained {
			describe("explained", d)
		}
		for _, d := range v.Unexplained {
			describe(d.Against, d)
		}
		if changes := cmp.Diff(row.want, got); changes != "" {
			t.Errorf("%s (-want +got):\n%s", row.reason, changes)
		}
		tally := newTally()
		if tally.Add(v); (tally.Report().ExitCode() == diff.ExitFindings) != (len(v.Unexplained) > 0) {
			t.Errorf("%s: exit code %d with %d unexplained", row.reason, tally.Report().ExitCode(), len(v.Unexplained))
		}
	}
}

func TestAnEntryHoldsOnlyForItsPayloadsAndOnlyInPrint(t *testing.T) {
	ledger := diff.Ledger{{ID: "narrow", Kind: diff.EntryBoundary, Match: diff.Match{
		Suites: []diff.Suite{diff.Avro}, Paths: []string{"records[].value"}, Kinds: []diff.Kind{diff.KindValue},
		Printed: true, PayloadContains: []string{"a", "b"}, ReferenceContainsOneOf: []string{"2", "3"},
	}}}
	const a, ab = "YQ==", "YWI="
	for _, row := range []struct {
		reason             string
		payloads           [][2]string
		reference          diff.Datum
		printed, explained bool
	}{
		{"the value has both parts", [][2]string{{"", ab}}, "3", true, true},
		{"the reference gave something else", [][2]string{{"", ab}}, "4", true, false},
		{"it is not printed", [][2]string{{"", ab}}, "2", false, false},
		{"only the key and the next record have both", [][2]string{{ab, a}, {ab, ab}}, "2", true, false},
	} {
		ours := gave("1")
		ours.Payloads = row.payloads
		pipeline := diff.Pipeline{Subject: switched(quirk.None, ours, ours), Reference: always(gave(row.reference)), Ledger: ledger}
		verdicts, err := pipeline.Run(t.Context(), []*diff.Case{{Suite: diff.Avro, Printed: row.printed}})
		if err != nil || (len(verdicts[0].Unexplained) == 0) != row.explained {
			t.Errorf("%s: got %+v, %v", row.reason, verdicts, err)
		}
	}
}

func newTally() *diff.Tally {
	return &diff.Tally{Ledger: testLedger, Places: 1, Replay: func(c *diff.Case) string { return "replay " + c.Name }}
}

func TestWitnessThatNoLongerDivergesFailsTheRun(t *testing.T) {
	tally := newTally()
	tally.AddWitness(testLedger[0], weigh(t, switched(quirk.JSONNumberRounding, gave("1"), gave("1")), gave("1"), ""))
	if report := tally.Report(); report.ExitCode() != diff.ExitFindings || len(report.Stale) != 1 {
		t.Errorf("got exit code %d and stale entries %v", report.ExitCode(), report.Stale)
	}
}

func TestFindingKeepsItsIDAndItsSmallestCase(t *testing.T) {
	tally := newTally()
	for i, event := range []string{"medium", "tiny", "the largest"} {
		wrong := gave(diff.Datum(fmt.Sprintf(`{"k%d":%d}`, i, i)))
		v := weigh(t, switched(quirk.None, wrong, wrong), gave(diff.Datum(fmt.Sprintf(`{"k%d":9}`, i))), "")
		v.Case.Event = event
		tally.Add(v)
	}
	if found := tally.Report().Findings; len(found) != 1 || found[0].Count != 3 || found[0].Case.Event != "tiny" {
		t.Errorf("got %v", found)
	}
}

func TestReportShowsPayloadsAsTextOrNotAtAll(t *testing.T) {
	wrong := threw("E", "secret \x1b[2J\u009b")
	tally := newTally()
	tally.Add(weigh(t, switched(quirk.None, wrong, wrong), gave(`"secret"`), ""))
	var shown strings.Builder
	if err := tally.Report().WriteText(&shown, true); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"records[0].value", `secret \x1b[2J\u009b`, `"secret"`, "replay case"} {
		if !strings.Contains(shown.String(), want) {
			t.Errorf("the report lacks %q:\n%s", want, shown.String())
		}
	}
	if saved, err := diff.Marshal(tally.Report().WithoutPayloads()); err != nil || strings.Contains(string(saved), "secret") {
		t.Errorf("error %v; saved %s", err, saved)
	}
}

func TestACrashWithNoQuirksIsAlwaysAFinding(t *testing.T) {
	finishing := diff.Each(func(*diff.Case) diff.Observation {
		return diff.Observation{Steps: []diff.Step{{At: "event", Value: "{}"}}}
	})
	subject := func(quirks quirk.Set) diff.Engine {
		if quirks == quirk.None {
			return diff.Each(func(*diff.Case) diff.Observation { panic("a fault") })
		}
		return finishing
	}
	for reason, p := range map[string]diff.Pipeline{
		"the corpus":       {Subject: subject, Reference: finishing},
		"a search":         {Subject: subject, Reference: finishing, Searching: true},
		"the judges alone": {Subject: subject, Searching: true},
	} {
		verdicts, err := p.Run(t.Context(), []*diff.Case{{Suite: diff.Consumer}})
		if err != nil {
			t.Fatal(err)
		}
		if found := verdicts[0].Unexplained; len(found) != 1 || found[0].Kind != diff.KindDeath {
			t.Errorf("%s: got %+v", reason, found)
		}
	}
}

func TestASearchFindsAnEventThatIsRefusedOnlyWithNoQuirks(t *testing.T) {
	refused := diff.Observation{Steps: []diff.Step{{At: "event", Error: &diff.Error{Name: "E"}}}}
	p := diff.Pipeline{Subject: switched(quirk.All, gave("1"), refused), Reference: always(gave("1")), Searching: true}
	verdicts, err := p.Run(t.Context(), []*diff.Case{{Suite: diff.Consumer}})
	if err != nil || len(verdicts[0].Unexplained) != 1 || verdicts[0].Unexplained[0].Kind != diff.KindRejects {
		t.Errorf("got %+v, %v", verdicts, err)
	}
}

func TestARuntimesQuirkExplainsADifferenceOnlyOnThatRuntime(t *testing.T) {
	p := diff.Pipeline{
		Subject: switched(quirk.NodeBufferIndex, gave("1"), gave("2")), Reference: always(gave("1")),
		Ledger: diff.Ledger{{ID: "node-buffer-index", Kind: diff.EntryQuirk}},
	}
	for runtime, explains := range map[quirk.Set]bool{quirk.OlderNode: true, quirk.NodeSlicePastEnd: false, quirk.None: false} {
		p.Runtime = runtime
		verdicts, err := p.Run(t.Context(), []*diff.Case{{Suite: diff.Consumer}})
		if err != nil || (len(verdicts[0].Explained) == 1) != explains || (len(verdicts[0].Unexplained) == 0) != explains {
			t.Errorf("with %v: got %+v, %v", runtime, verdicts, err)
		}
	}
}
