package diff

import (
	"context"
	"slices"

	"github.com/kafkaparity/kafkaparity/impl/quirk"
)

// A trial weighs one case.
type trial struct {
	*Pipeline
	c                *Case
	reference, judge Observation
	runs             map[quirk.Set]*run
	// singles are the quirks that have each explained something here alone.
	singles []quirk.Set
	err     error
}

// A run is the subject under one set of quirks, beside the reference.
type run struct {
	observation Observation
	compared    bool
	// known is what the ledger explains without any quirk, and open is the rest.
	known, open []Divergence
	openPlaces  places
}

func (t *trial) run(ctx context.Context, quirks quirk.Set) *run {
	r := t.runs[quirks]
	if r == nil {
		r = new(run)
		t.runs[quirks] = r
		if observations, err := observe(ctx, "subject", t.Subject(quirks), []*Case{t.c}); err != nil {
			t.err = err
		} else {
			r.observation = observations[0]
		}
	}
	if !r.compared {
		r.compared = true
		r.known, r.open = t.sift(r.observation, Compare(r.observation, t.reference), AgainstReference, quirks)
		for _, d := range r.open {
			r.openPlaces.add(d.Difference)
		}
	}
	return r
}

func (t *trial) sift(subject Observation, found []Difference, against Against, quirks quirk.Set) (known, open []Divergence) {
	for _, d := range found {
		divergence := Divergence{Difference: d, Against: against, Quirks: quirks}
		// A limit excuses the subject before a judge, but not before the case's author.
		e := t.Ledger.Find(string(limitBehind(subject, d)))
		if e == nil || e.Kind != EntryLimit || against != AgainstReference && t.c.Encoded[d.at] != "" {
			e = t.matching("", divergence)
		}
		if e != nil {
			divergence.Entries = []string{e.ID}
			known = append(known, divergence)
		} else {
			if d.step != wholeCase {
				divergence.seen = &subject.Steps[d.step]
			}
			open = append(open, divergence)
		}
	}
	return known, open
}

func (t *trial) verdict(ctx context.Context) Verdict {
	plain := t.runs[quirk.None].observation
	v := Verdict{Case: t.c, Subject: plain, Reference: t.reference, Judge: t.judge}
	if t.Reference != nil {
		exact := t.run(ctx, t.exact())
		v.Explained, v.Unexplained = slices.Clone(exact.known), slices.Clone(exact.open)
		if !t.Searching {
			t.explainTested(ctx, &v, exact)
		}
	}
	if !t.runs[quirk.None].compared {
		t.addEarlyEnd(&v)
	}
	t.addJudged(&v)
	return v
}

// addEarlyEnd is for a run with no quirks that only the judge sees. One that
// died, or never got to the records, has no step to be wrong at.
func (t *trial) addEarlyEnd(v *Verdict) {
	var exact Observation
	if r := t.runs[t.exact()]; r != nil {
		exact = r.observation
	}
	plain := t.runs[quirk.None].observation
	var found []Difference
	switch {
	case plain.Death != "":
		if !slices.ContainsFunc(v.Unexplained, func(d Divergence) bool { return d.Kind == KindDeath }) {
			found = Compare(plain, Observation{})
		}
	case len(plain.Steps) == 1 && plain.Steps[0].Error != nil && len(exact.Steps) > 0 && exact.Steps[0].Error == nil:
		found = Compare(plain, exact) // no quirk lets an event in
	}
	_, open := t.sift(plain, found, AgainstJudge, quirk.None)
	v.Unexplained = append(v.Unexplained, open...)
}

// addJudged adds where the subject with no quirks departs from the judge.
func (t *trial) addJudged(v *Verdict) {
	plain := t.runs[quirk.None].observation
	known, wrong := t.sift(plain, CompareWithJudge(plain, t.judge), AgainstJudge, quirk.None)
	for _, d := range known {
		if t.Ledger.Find(d.Entries[0]).Match.Against == AgainstJudge {
			v.Explained = append(v.Explained, d)
		}
	}
	v.Unexplained = append(v.Unexplained, wrong...)
	t.askJudge(v.Unexplained)
}

// explainTested accounts for the differences that the quirks under test leave.
func (t *trial) explainTested(ctx context.Context, v *Verdict, exact *run) {
	tested := t.run(ctx, t.Quirks)
	if v.Subject = tested.observation; tested != exact {
		v.Explained = slices.Concat(tested.known, v.Explained)
	}
	for _, d := range tested.open {
		if exact.openPlaces.overlap(d.Difference) {
			continue // already a finding
		}
		if d.Entries = t.blame(ctx, d.Difference).Names(); t.inLedger(d.Entries) {
			v.Explained = append(v.Explained, d)
		} else {
			d.Entries = nil
			v.Unexplained = append(v.Unexplained, d)
		}
	}
	t.askJudge(v.Explained)
}

func (t *trial) inLedger(ids []string) bool {
	return len(ids) > 0 && !slices.ContainsFunc(ids, func(id string) bool { return t.Ledger.Find(id) == nil })
}

// blame returns a minimal set of quirks whose being off accounts for d.
func (t *trial) blame(ctx context.Context, d Difference) quirk.Set {
	accounts := func(extra quirk.Set) bool { return !t.run(ctx, t.Quirks|extra).openPlaces.overlap(d) }
	if i := slices.IndexFunc(t.singles, accounts); i >= 0 {
		return t.singles[i]
	}
	needed := t.exact() &^ t.Quirks
	var drop func(candidates []quirk.Set)
	drop = func(candidates []quirk.Set) {
		rest := needed
		for _, q := range candidates {
			rest &^= q
		}
		if accounts(rest) {
			needed = rest
		} else if half := len(candidates) / 2; half > 0 {
			drop(candidates[:half])
			drop(candidates[half:])
		}
	}
	for before := quirk.None; before != needed; {
		before = needed
		drop(slices.Collect(needed.Each()))
	}
	if len(needed.Names()) == 1 {
		t.singles = append(t.singles, needed)
	}
	// Matching the reference's error showed the cause to be the same; its wording is no part of that cause.
	if d.Kind == KindAccepts && needed != quirk.PayloadInErrors {
		needed &^= quirk.PayloadInErrors
	}
	return needed
}

// askJudge records whom the judge sides with at each divergence in a value or an outcome.
func (t *trial) askJudge(list []Divergence) {
	if len(t.judge.Steps) == 0 || len(list) == 0 {
		return
	}
	opinions := opinionsOf(t.judge)
	type side struct {
		observation *Observation
		step        int
	}
	wrong := map[side]*places{}
	agrees := func(o *Observation, d Difference) bool {
		i := d.step
		if stepAt(*o, i).At != d.at {
			if i = slices.IndexFunc(o.Steps, func(s Step) bool { return s.At == d.at }); i < 0 {
				return false
			}
		}
		if wrong[side{o, i}] == nil {
			wrong[side{o, i}] = new(places)
			for _, found := range CompareWithJudge(Observation{Steps: o.Steps[i : i+1]}, Observation{Steps: []Step{*opinions[d.at]}}) {
				wrong[side{o, i}].add(found)
			}
		}
		d.step = 0
		return !wrong[side{o, i}].overlap(d)
	}
	for i, d := range list {
		if _, ok := opinions[d.at]; !ok || d.Kind == KindOrder || d.beside() {
			continue
		}
		switch {
		case agrees(&t.runs[d.Quirks].observation, d.Difference):
			list[i].Judged = d.SideName()
		case agrees(&t.reference, d.Difference):
			list[i].Judged = "reference"
		default:
			list[i].Judged = "neither"
		}
	}
}
