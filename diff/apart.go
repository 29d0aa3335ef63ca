package diff

import (
	"context"
	"fmt"

	"github.com/kafkaparity/kafkaparity/impl/quirk"
)

// Engines are those of a suite that stands apart from the TypeScript reference.
// Its subject has no quirks.
type Engines struct {
	// Either oracle may be nil.
	Subject, Reference, Judge Engine
	// Oracle is the name by which a ledger entry's [Match] can ask for this reference.
	Oracle string
}

// Run gives a verdict on each case.
func (p *Pipeline) Run(ctx context.Context, cases []*Case) ([]Verdict, error) {
	groups := map[Suite][]int{}
	for i, c := range cases {
		group := Consumer
		if c.Suite.Apart() {
			group = c.Suite
		}
		groups[group] = append(groups[group], i)
	}
	verdicts := make([]Verdict, len(cases))
	for suite, places := range groups {
		run, some := p.runConsumer, make([]*Case, len(places))
		if suite.Apart() {
			run = p.runApart
		}
		for i, place := range places {
			some[i] = cases[place]
		}
		given, err := run(ctx, some)
		if err != nil {
			return nil, err
		}
		for i, place := range places {
			verdicts[place] = given[i]
		}
	}
	return verdicts, nil
}

// runApart takes cases of one suite. Its engines run in turn, since they may share a broker.
func (p *Pipeline) runApart(ctx context.Context, cases []*Case) ([]Verdict, error) {
	engines, ok := p.Apart[cases[0].Suite]
	if !ok {
		return nil, fmt.Errorf("no engine here runs the %s suite", cases[0].Suite)
	}
	subject, err := observe(ctx, "subject", engines.Subject, cases)
	if err != nil {
		return nil, err
	}
	reference, err := observe(ctx, "reference", engines.Reference, cases)
	if err != nil {
		return nil, err
	}
	judge, err := observe(ctx, "judge", engines.Judge, cases)
	if err != nil {
		return nil, err
	}
	own := &Pipeline{Detail: p.Detail, Ledger: p.Ledger.without(func(e *Entry) bool { return !e.AppliesTo(engines.Oracle) })}
	verdicts := make([]Verdict, len(cases))
	for i, c := range cases {
		t := trial{Pipeline: own, c: c, reference: reference[i], judge: withEncoded(judge[i], c), runs: map[quirk.Set]*run{
			quirk.None: {observation: subject[i]},
		}}
		v := Verdict{Case: c, Asked: c, Subject: subject[i], Reference: t.reference, Judge: t.judge, Oracle: engines.Oracle}
		if engines.Reference != nil {
			r := t.run(ctx, quirk.None)
			v.Explained, v.Unexplained = r.known, r.open
		} else {
			t.addEarlyEnd(&v)
		}
		t.askJudge(v.Explained)
		t.addJudged(&v)
		verdicts[i] = v
	}
	return verdicts, nil
}
