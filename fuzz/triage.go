package fuzz

import (
	"context"
	"errors"
	"maps"
	"math/bits"
	"slices"
	"sync"
	"time"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz/shape"
	"github.com/kafkaparity/kafkaparity/fuzz/shrink"
)

// A Triage turns unexplained divergences into findings. It confirms each new
// class at once, so that nothing found is lost, and shrinks it later. It is safe
// for concurrent use.
type Triage struct {
	// Fresh returns a pipeline on a reference that has seen no other case, and what ends it.
	Fresh func(context.Context) (*diff.Pipeline, func() error, error)
	// Changed hears of a finding when it is confirmed and when it has been shrunk.
	// If that showed it to be part of another finding, replaces is its former id.
	Changed func(f *diff.Finding, replaces string) error

	mu       sync.Mutex
	classes  map[string]*class
	findings map[string]*diff.Finding
	unshrunk []*class
}

// A class is divergences that look alike.
type class struct {
	id    string
	count int
	// finding is nil until one of them is confirmed. Classes can share one.
	finding *diff.Finding
	// first is as the search saw it.
	first *diff.Finding
}

// A symptom is a divergence with its class.
type symptom struct {
	diff.Divergence
	suite diff.Suite
	id    string
}

// A sideRead is one side's read of one record.
type sideRead struct {
	side   string
	record int
	read   diff.Read
}

func readOf(d diff.Divergence) sideRead {
	record, read, _ := d.Read()
	return sideRead{d.Side, record, read}
}

// symptoms gives the first divergence of each read: the rest mostly follow from it.
func symptoms(v diff.Verdict) (found []symptom) {
	seen := map[sideRead]bool{}
	for _, d := range v.Unexplained {
		if !seen[readOf(d)] {
			suite, id := diff.Classify(v.Case, d, shape.TypeAt(v.Case, d.Difference))
			found, seen[readOf(d)] = append(found, symptom{d, suite, id}), true
		}
	}
	return found
}

// finding returns the verdict's finding of class id, or nil.
func finding(v diff.Verdict, id string) *diff.Finding {
	for _, s := range symptoms(v) {
		if s.id == id {
			named := *v.Case
			if s.Against != diff.AgainstJudge {
				named = *v.Asked // a record that kills the reference would hide the finding in a replay
			}
			named.Name, named.Suite = "found/"+s.id, s.suite
			v.Case = &named
			return diff.NewFinding(v, s.Divergence, s.suite, s.id)
		}
	}
	return nil
}

// Examine takes in a verdict, reached after searching for that long.
func (t *Triage) Examine(ctx context.Context, v diff.Verdict, after time.Duration) error {
	if len(v.Unexplained) == 0 {
		return nil
	}
	var suspects []*class
	found := symptoms(v)
	t.mu.Lock()
	t.prepare()
	for _, s := range found {
		if t.classes[s.id] == nil {
			t.classes[s.id] = &class{id: s.id, first: finding(v, s.id)}
		}
		// A class that failed to be confirmed is tried again, less and less often.
		c := t.classes[s.id]
		if c.count++; c.finding == nil && bits.OnesCount(uint(c.count)) == 1 && !slices.Contains(suspects, c) {
			suspects = append(suspects, c)
		}
	}
	t.mu.Unlock()
	if len(suspects) == 0 {
		return nil
	}
	// An interrupt must not lose what has just been found.
	confirmed, err := t.replay(context.WithoutCancel(ctx), v.Case)
	if err != nil {
		return err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, c := range suspects {
		f := finding(confirmed, c.id)
		if f == nil || c.finding != nil {
			continue
		}
		if c.finding = t.findings[f.ID]; c.finding == nil {
			f.FoundAfter = after.Round(time.Millisecond).Seconds()
			c.finding, t.findings[f.ID], t.unshrunk = f, f, append(t.unshrunk, c)
			err = errors.Join(err, t.Changed(f, ""))
		}
	}
	return err
}

func (t *Triage) replay(ctx context.Context, c *diff.Case) (diff.Verdict, error) {
	pipeline, end, err := t.Fresh(ctx)
	if err != nil {
		return diff.Verdict{}, err
	}
	verdicts, err := pipeline.Run(ctx, []*diff.Case{c})
	if err = errors.Join(err, end()); err != nil {
		return diff.Verdict{}, err
	}
	return verdicts[0], nil
}

// ShrinkNext shrinks the oldest finding that has not been, and reports whether
// there was one. If ctx ends first, the finding keeps the smallest case so far.
func (t *Triage) ShrinkNext(ctx context.Context) (bool, error) {
	t.mu.Lock()
	if len(t.unshrunk) == 0 {
		t.mu.Unlock()
		return false, nil
	}
	c := t.unshrunk[0]
	before := *c.finding
	t.unshrunk = t.unshrunk[1:]
	t.mu.Unlock()

	lasting := context.WithoutCancel(ctx)
	pipeline, end, err := t.Fresh(lasting)
	if err != nil {
		return true, err
	}
	smallest, id := smallestCause(ctx, pipeline, before.Case, c.id, before.Side)
	if err := end(); err != nil {
		return true, err
	}
	confirmed, err := t.replay(lasting, smallest)
	f := finding(confirmed, id)
	if err != nil || f == nil {
		return true, err
	}
	f.FoundAfter = before.FoundAfter
	return true, t.replace(before.ID, f)
}

// smallestCause shrinks c within its class. If a whole part of the result then
// diverges by itself, the class was a consequence of that, and it goes on from there.
func smallestCause(ctx context.Context, pipeline *diff.Pipeline, c *diff.Case, id, side string) (*diff.Case, string) {
	for followed := map[string]bool{}; !followed[id]; {
		followed[id] = true
		c = shrink.Case(ctx, c, func(ctx context.Context, candidates []*diff.Case) (int, error) {
			verdicts, err := pipeline.Run(ctx, candidates)
			return slices.IndexFunc(verdicts, func(v diff.Verdict) bool { return keepsModule(c, v.Case) && finding(v, id) != nil }), err
		})
		if c.Encoded != nil || c.Probe != nil {
			break
		}
		parts, _ := pipeline.Run(ctx, slices.Collect(shrink.Parts(c))) // with none, c stands
		for _, v := range parts {
			found := symptoms(v)
			if i := slices.IndexFunc(found, func(s symptom) bool { return s.Side == side }); i >= 0 && keepsModule(c, v.Case) && (v.Case.Size() < c.Size() || c.Printed && !v.Case.Printed) {
				c, id = v.Case, found[i].id
				break
			}
		}
	}
	return c, id
}

// keepsModule reports whether a smaller case's schemas still fit the user's pbjs module, which cannot shrink with them.
func keepsModule(c, smaller *diff.Case) bool {
	fits := func(f diff.Field) bool {
		return !f.Generated || f.Schema == c.Key.Schema && f.Message == c.Key.Message || f.Schema == c.Value.Schema && f.Message == c.Value.Message
	}
	return fits(smaller.Key) && fits(smaller.Value)
}

// replace puts f in place of the finding that it was shrunk from.
func (t *Triage) replace(id string, f *diff.Finding) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	old, kept := t.findings[id], t.findings[f.ID]
	delete(t.findings, id)
	if kept == nil || kept == old {
		kept = f
	} else if first := min(kept.FoundAfter, f.FoundAfter); f.Case.Size() < kept.Case.Size() {
		*kept = *f
		kept.FoundAfter = first
	} else {
		kept.FoundAfter = first
	}
	t.findings[f.ID] = kept
	for _, c := range t.classes {
		if c.finding == old {
			c.finding = kept
		}
	}
	t.unshrunk = slices.DeleteFunc(t.unshrunk, func(c *class) bool { return c.finding == kept })
	return t.Changed(kept, id)
}

// FindingOf returns a finding that an examined verdict belongs to, or nil if none was confirmed.
func (t *Triage) FindingOf(v diff.Verdict) *diff.Finding {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, s := range symptoms(v) {
		if c := t.classes[s.id]; c != nil && c.finding != nil {
			counted := *c.finding
			counted.Count = c.count
			return &counted
		}
	}
	return nil
}

// FirstLike returns the first divergence, as the search saw it, that looked like an examined verdict's first.
func (t *Triage) FirstLike(v diff.Verdict) *diff.Finding {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.classes[symptoms(v)[0].id].first
}

// Len returns how many findings there are.
func (t *Triage) Len() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return len(t.findings)
}

// Findings returns the findings, the commonest first, and the first of each class that a fresh replay never showed.
func (t *Triage) Findings() (findings, unconfirmed []*diff.Finding) {
	t.mu.Lock()
	defer t.mu.Unlock()
	counts := map[*diff.Finding]int{}
	for _, id := range slices.Sorted(maps.Keys(t.classes)) {
		if c := t.classes[id]; c.finding == nil {
			unconfirmed = append(unconfirmed, c.first)
		} else {
			counts[c.finding] += c.count
		}
	}
	for f, count := range counts {
		counted := *f
		counted.Count, findings = count, append(findings, &counted)
	}
	diff.SortFindings(findings)
	return findings, unconfirmed
}
