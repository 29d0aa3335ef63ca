package report_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz/shape"
	"github.com/kafkaparity/kafkaparity/impl/quirk"
	"github.com/kafkaparity/kafkaparity/internal/report"
)

// hostile would act in a page, in Markdown, in XML or on a terminal, were it not kept as text.
const hostile = "</pre></mark><img src=x onerror=document.title='run'><script>document.title='run'</script>]]>" +
	"\n```\n# heading @someone [link](http://link.invalid) | `tick` \\| </details>\x1b[2J\u202e\ufffe"

type engine func(*diff.Case) diff.Observation

func (e engine) Observe(_ context.Context, cases []*diff.Case) (all []diff.Observation, _ error) {
	for _, c := range cases {
		all = append(all, e(c))
	}
	return all, nil
}

// answering gives an order whose note is the case's name and then suffix.
func answering(suffix string) engine {
	return func(c *diff.Case) diff.Observation {
		if c.Probe != nil {
			return diff.Observation{Steps: []diff.Step{{At: "decoded", Value: diff.Datum(fmt.Sprintf(`{"ErrorCode":%d}`, len(suffix)))}}}
		}
		name := string(diff.AppendText(nil, c.Name))
		value := fmt.Sprintf(`{"id":7,"customer":{"name":"Ada","tags":["a","b"]},"notes":{%s:%s}}`, name, diff.AppendText(nil, c.Name+suffix))
		payload, _ := shape.Records(c.Event)[0].Get("value").Unquoted()
		return diff.Observation{Steps: []diff.Step{{At: "records[0].value", Value: diff.Datum(value)}}, Payloads: [][2]string{{"", payload}}}
	}
}

func caseOf(suite diff.Suite, name string) *diff.Case {
	if suite.Apart() {
		return &diff.Case{Name: name, Suite: suite, Probe: &diff.Probe{Op: "decode", Params: map[string]int64{"version": 12}, Bytes: []byte{0, 3, 0xca, 0xfe}}}
	}
	return &diff.Case{Name: name, Suite: suite, Event: shape.Event(`{"value":` + shape.Quote([]byte(name)) + "}"), Value: diff.Field{Type: string(suite), Schema: name}}
}

// reportOn has a finding for each case, since the reference adds to what the subject and the judge give.
func reportOn(tb testing.TB, cases ...*diff.Case) *diff.Report {
	tb.Helper()
	pipeline := diff.Pipeline{
		Subject: func(quirk.Set) diff.Engine { return answering("") }, Reference: answering("!"), Judge: answering(""),
		Apart: map[diff.Suite]diff.Engines{diff.Wire: {Subject: answering(""), Reference: answering("!"), Oracle: "franz-go"}},
	}
	verdicts, err := pipeline.Run(tb.Context(), cases)
	if err != nil {
		tb.Fatal(err)
	}
	tally := diff.Tally{
		Replay: func(*diff.Case) string { return "parity run --case 'far away/case.json' --oracle node" },
		Detail: func(c *diff.Case, _ diff.Difference) string { return c.Name },
	}
	for _, v := range verdicts {
		tally.Add(v)
	}
	r := tally.Report()
	r.Command, r.Oracle, r.Seconds = "fuzz", diff.Identity{Name: "node", Node: "22.0.0"}, 60
	r.Fuzz = &diff.FuzzTotals{Seed: 1, Shard: "1/1", Seconds: 60}
	firstMet := map[uint64]time.Duration{}
	for i := range 200 {
		firstMet[uint64(i)] = time.Duration(i*i) * time.Millisecond
	}
	r.Fuzz.SetGrowth(firstMet)
	return r
}

// crowded has 1,000 findings, of which 100 are known, and 7 that are gone. One is hostile and one is a probe.
func crowded(tb testing.TB) *diff.Report {
	tb.Helper()
	numbered := func(from, to int) (cases []*diff.Case) {
		for i := from; i < to; i++ {
			cases = append(cases, caseOf([]diff.Suite{diff.JSON, diff.Avro}[i%2], fmt.Sprintf("order %04d, to be left at the door", i)))
		}
		return cases
	}
	r := reportOn(tb, append(numbered(0, 998), caseOf(diff.Protobuf, hostile), caseOf(diff.Wire, "wire/metadata"))...)
	r.CompareWith(reportOn(tb, numbered(898, 1005)...))
	return r
}

func render(tb testing.TB, name string, r *diff.Report) string {
	tb.Helper()
	format, err := report.ParseFormat(name)
	var out strings.Builder
	if err == nil {
		err = format.Write(&out, r)
	}
	if err != nil {
		tb.Fatal(err)
	}
	return out.String()
}
