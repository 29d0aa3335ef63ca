package diff

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/kafkaparity/kafkaparity/impl/quirk"
)

// A Pipeline runs cases through its engines and gives a verdict on each.
//
// The subject is held to three things. With all quirks it equals the reference.
// With the quirks under test, each difference from the reference is owed to a
// quirk that is off. With none, it agrees with the judge.
type Pipeline struct {
	Subject   Subject
	Reference Engine
	// Judge is optional. Its observations hold only the steps that it is sure of.
	Judge  Engine
	Ledger Ledger
	// Quirks are the ones under test.
	Quirks quirk.Set
}

// Against says which comparison a difference came from.
type Against string

// The comparisons.
const (
	AgainstReference Against = "reference"
	AgainstJudge     Against = "judge"
)

// A Divergence is a difference, and what is known about it.
type Divergence struct {
	Difference
	Against Against `json:"against"`
	// Quirks were on in the subject.
	Quirks quirk.Set `json:"quirks"`
	// Entries are the ids of the ledger entries that together explain it.
	Entries []string `json:"entries,omitempty"`
	// Judged is whom the judge sides with: "go", "reference" or "neither". It is
	// empty if the judge cannot say.
	Judged string `json:"judged,omitzero"`
}

// A Verdict is the pipeline's result for one case.
type Verdict struct {
	Case *Case
	// Subject was observed with the quirks under test.
	Subject, Reference     Observation
	Explained, Unexplained []Divergence
}

// Run gives a verdict on each case.
func (p *Pipeline) Run(ctx context.Context, cases []*Case) ([]Verdict, error) {
	var reference, judge, exact, plain []Observation
	group, groupCtx := errgroup.WithContext(ctx)
	start := func(name string, engine Engine, into *[]Observation) {
		group.Go(func() (err error) {
			*into, err = observe(groupCtx, name, engine, cases)
			return err
		})
	}
	start("reference", p.Reference, &reference)
	start("judge", p.Judge, &judge)
	start("subject", p.Subject(quirk.All), &exact)
	start("subject", p.Subject(quirk.None), &plain)
	if err := group.Wait(); err != nil {
		return nil, err
	}
	verdicts := make([]Verdict, len(cases))
	for i, c := range cases {
		t := trial{Pipeline: p, c: c, reference: reference[i], judge: withEncoded(judge[i], c), runs: map[quirk.Set]*run{
			quirk.All: {observation: exact[i]}, quirk.None: {observation: plain[i]},
		}}
		if verdicts[i] = t.verdict(ctx); t.err != nil {
			return nil, t.err
		}
	}
	return verdicts, nil
}

func observe(ctx context.Context, name string, engine Engine, cases []*Case) ([]Observation, error) {
	if engine == nil {
		return make([]Observation, len(cases)), nil
	}
	observations, err := engine.Observe(ctx, cases)
	if err == nil && len(observations) != len(cases) {
		err = fmt.Errorf("the %s answered %d of %d cases", name, len(observations), len(cases))
	}
	return observations, err
}

// withEncoded adds what the case's author encoded, last, so that it prevails.
func withEncoded(judge Observation, c *Case) Observation {
	for _, at := range slices.Sorted(maps.Keys(c.Encoded)) {
		step := Step{At: at, Value: Datum(c.Encoded[at])}
		if step.Value == Malformed {
			step = Step{At: at, Error: &Error{}}
		}
		judge.Steps = append(judge.Steps, step)
	}
	return judge
}
