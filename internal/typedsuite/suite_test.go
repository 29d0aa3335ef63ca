package typedsuite

import (
	"context"
	"strings"
	"testing"

	"github.com/kafkaparity/kafkaparity/corpus"
	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz/gen"
)

func verdicts(t *testing.T, engines diff.Engines, draws uint64) []diff.Verdict {
	t.Helper()
	ledger, err := corpus.Ledger()
	if err != nil {
		t.Fatal(err)
	}
	var cases []*diff.Case
	for i := range draws {
		cases = append(cases, Generator().New(gen.FromSeed(7, i))...)
	}
	pipeline := diff.Pipeline{Ledger: ledger, Apart: map[diff.Suite]diff.Engines{diff.Typed: engines}}
	all, err := pipeline.Run(t.Context(), cases)
	if err != nil {
		t.Fatal(err)
	}
	return all
}

// Two sides that only ever failed would agree too.
func TestEveryKindOfTargetIsReadAndAgrees(t *testing.T) {
	values := map[string]int{}
	for _, v := range verdicts(t, Engines(), 100) {
		if len(v.Unexplained) > 0 {
			t.Errorf("%+v", v.Unexplained[0])
		}
		kind, _, _ := strings.Cut(v.Case.Value.Type+"/"+v.Case.Value.Message, ".")
		for _, step := range v.Subject.Steps {
			if step.Error == nil && step.Value != "null" {
				values[kind]++
			}
		}
	}
	for _, kind := range []string{"json/", "json/struct", "avro/", "avro/struct", "avro/evolved", "protobuf/M", "protobuf/google"} {
		if values[kind] < 30 {
			t.Errorf("only %d values were read as %s", values[kind], kind)
		}
	}
}

func TestEachOracleAloneFindsAWrongValue(t *testing.T) {
	faulty := engine(func(ctx context.Context, c *diff.Case) diff.Observation {
		o := observeTyped(ctx, c)
		for i := range o.Steps {
			o.Steps[i].Value = diff.Datum(strings.Replace(string(o.Steps[i].Value), "1", "2", 1))
		}
		return o
	})
	found := map[string]bool{}
	for _, v := range verdicts(t, diff.Engines{Subject: faulty, Reference: Engines().Reference, Judge: Engines().Judge}, 40) {
		for _, d := range v.Unexplained {
			found[v.Case.Value.Type+" "+string(d.Against)] = true
		}
	}
	for _, want := range []string{"json reference", "json judge", "avro reference", "avro judge", "protobuf reference"} {
		if !found[want] {
			t.Errorf("nothing found by: %s", want)
		}
	}
}
