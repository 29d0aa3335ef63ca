package diff

import (
	"cmp"
	"context"
	"fmt"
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
	Subject Subject
	// Either oracle may be nil. A judge observes only the steps that it is sure of.
	Reference, Judge Engine
	// Apart has the engines of the suites that do not use those above.
	Apart  map[Suite]Engines
	Ledger Ledger
	// Outsider, if set, is the one on whom the verdicts are given.
	Outsider *Outsider
	// Detail is as a [Tally]'s. Entries that name findings need it.
	Detail func(*Case, Difference) string
	// Quirks are the ones under test.
	Quirks quirk.Set
	// Runtime is the reference's [Identity.Quirks].
	Runtime quirk.Set
	// Searching looks for findings alone, and so is several times as fast. It does
	// not work out which quirks explain what, and does not ask the reference about
	// a record that the subject refuses at a limit: whatever came of that would be
	// explained, and it is often minutes of work.
	Searching bool
}

// exact returns all of the reference's quirks.
func (p *Pipeline) exact() quirk.Set { return quirk.All | p.Runtime }

// Against says which comparison a difference came from.
type Against string

// The comparisons.
const (
	AgainstReference Against = "reference"
	AgainstJudge     Against = "judge"
	// AgainstGo is an [Outsider] beside Go, where the reference is known to be wrong.
	AgainstGo Against = "go"
)

// A Divergence is a difference, and what is known about it.
type Divergence struct {
	Difference
	// Side names who gave Difference.Subject, if that is not Go.
	Side    string  `json:"side,omitzero"`
	Against Against `json:"against"`
	// Quirks were on in the subject.
	Quirks quirk.Set `json:"quirks"`
	// Entries are the ids of the ledger entries that together explain it.
	Entries []string `json:"entries,omitempty"`
	// Judged is whom the judge sides with: [Divergence.SideName], "reference" or "neither". It is
	// empty if the judge cannot say.
	Judged string `json:"judged,omitzero"`
	// Go is whom Go sides with when it is not the subject: Side, "reference" or "neither".
	Go string `json:"go,omitzero"`

	// seen is the subject's step, if it is unexplained and at one.
	seen *Step
}

// SideName names who gave Difference.Subject.
func (d Divergence) SideName() string { return cmp.Or(d.Side, "go") }

// A Verdict is the pipeline's result for one case.
type Verdict struct {
	// Asked is the case without any records that a search kept from the reference.
	Case, Asked *Case
	// Subject was observed with the quirks under test.
	Subject, Reference, Judge Observation
	Explained, Unexplained    []Divergence
	// Oracle names the reference of a suite that stands apart.
	Oracle string
	// Skipped says why the subject did not run the case, if it did not.
	Skipped string
}

func (p *Pipeline) runConsumer(ctx context.Context, cases []*Case) ([]Verdict, error) {
	var reference, judge, plain, outside []Observation
	asked, exact, err := p.observeExact(ctx, cases)
	if err != nil {
		return nil, err
	}
	group, groupCtx := errgroup.WithContext(ctx)
	start := func(name string, engine Engine, cases []*Case, into *[]Observation) {
		group.Go(func() (err error) {
			*into, err = observe(groupCtx, name, engine, cases)
			return err
		})
	}
	start("reference", p.Reference, asked, &reference)
	start("judge", p.Judge, cases, &judge)
	start("subject", p.Subject(quirk.None), cases, &plain)
	if p.Outsider != nil {
		group.Go(func() (err error) {
			outside, err = p.Outsider.observe(groupCtx, asked, exact)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	verdicts := make([]Verdict, len(cases))
	for i, c := range cases {
		t := trial{Pipeline: p, c: c, reference: reference[i], judge: withEncoded(judge[i], c), runs: map[quirk.Set]*run{
			p.exact(): {observation: exact[i]}, quirk.None: {observation: plain[i]},
		}}
		if verdicts[i] = t.verdict(ctx); t.err != nil {
			return nil, t.err
		}
		if verdicts[i].Asked = asked[i]; p.Outsider != nil {
			verdicts[i] = t.outside(verdicts[i], asked[i], outside[i])
		}
	}
	return verdicts, nil
}

// observeExact runs the subject with all quirks, on the cases that the reference is to be asked.
func (p *Pipeline) observeExact(ctx context.Context, cases []*Case) (asked []*Case, exact []Observation, err error) {
	if p.Reference == nil {
		return cases, make([]Observation, len(cases)), nil
	}
	subject := p.Subject(p.exact())
	if exact, err = observe(ctx, "subject", subject, cases); err != nil || !p.Searching {
		return cases, exact, err
	}
	asked = slices.Clone(cases)
	for i := range asked {
		// Leaving a record out can change the state in which the next is read.
		for fewer := withoutRefused(asked[i], exact[i]); fewer != nil; fewer = withoutRefused(asked[i], exact[i]) {
			again, err := observe(ctx, "subject", subject, []*Case{fewer})
			if err != nil {
				return nil, nil, err
			}
			asked[i], exact[i] = fewer, again[0]
		}
	}
	return asked, exact, nil
}

// withoutRefused returns a case that passes over the records that met a limit, or nil if none did.
func withoutRefused(c *Case, o Observation) *Case {
	if len(o.Steps) < 2 || !slices.ContainsFunc(o.Steps[1:], func(s Step) bool { return s.limit() != "" }) {
		return nil
	}
	fewer := *c
	fewer.Order = []int{-1} // no record, and so not the empty list that means all
	for visit := range slices.Chunk(o.Steps[1:], len(c.ReadsOrAll())) {
		if record, _, _ := ParseAt(visit[0].At); !slices.ContainsFunc(visit, func(s Step) bool { return s.limit() != "" }) {
			fewer.Order = append(fewer.Order, record)
		}
	}
	return &fewer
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
	judge.Steps = slices.Grow(judge.Steps, len(c.Encoded))
	for at, encoded := range c.Encoded {
		step := Step{At: at, Value: Datum(encoded)}
		if step.Value == Malformed {
			step = Step{At: at, Error: &Error{}}
		}
		judge.Steps = append(judge.Steps, step)
	}
	return judge
}
