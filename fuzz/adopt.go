package fuzz

import (
	"context"
	"slices"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz/shape"
)

func (t *Triage) prepare() {
	if t.classes == nil {
		t.classes, t.findings = map[string]*class{}, map[string]*diff.Finding{}
	}
}

// Adopt takes in a finding of an earlier run, to be shrunk, and reports whether its
// case still shows it. One that follows another in the same read joins that one.
func (t *Triage) Adopt(ctx context.Context, earlier *diff.Finding) (bool, error) {
	v, err := t.replay(ctx, earlier.Case)
	if err != nil {
		return false, err
	}
	i := slices.IndexFunc(v.Unexplained, func(d diff.Divergence) bool {
		_, id := diff.Classify(v.Case, d, shape.TypeAt(v.Case, d.Difference))
		return id == earlier.ID
	})
	if i < 0 {
		return false, nil
	}
	found := symptoms(v)
	first := found[slices.IndexFunc(found, func(s symptom) bool { return readOf(s.Divergence) == readOf(v.Unexplained[i]) })]
	t.mu.Lock()
	defer t.mu.Unlock()
	t.prepare()
	c := &class{id: first.id, count: earlier.Count, finding: t.findings[first.id]}
	if t.classes[earlier.ID] = c; c.finding != nil {
		return true, nil
	}
	c.finding = finding(v, first.id)
	c.finding.FoundAfter = earlier.FoundAfter
	t.findings[first.id], t.unshrunk = c.finding, append(t.unshrunk, c)
	return true, t.Changed(c.finding, "")
}

// Became returns the id of the finding that an adopted one is now part of.
func (t *Triage) Became(id string) string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.classes[id].finding.ID
}
