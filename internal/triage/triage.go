// Package triage takes a report's findings to a cause and a decision.
package triage

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/renameio/v2/maybe"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz"
	"github.com/kafkaparity/kafkaparity/internal/report"
)

const reportFile = "report.json"

// Find returns the finding whose id is, or alone begins with, text. The suite can be left out.
func Find(r *diff.Report, text string) (*diff.Finding, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	var found []*diff.Finding
	for _, f := range r.Findings {
		if f.ID == text {
			return f, nil
		}
		if text != "" && (strings.HasPrefix(f.ID, text) || strings.HasPrefix(f.ID, string(f.Suite)+"-"+text)) {
			found = append(found, f)
		}
	}
	switch len(found) {
	case 0:
		return nil, fmt.Errorf("the report has no finding %q: `parity triage list` has their ids", text)
	case 1:
		return found[0], nil
	}
	return nil, fmt.Errorf("%q could be %s, %s or another: give more of the id", text, found[0].ID, found[1].ID)
}

// A Filter picks findings. An empty list lets all through.
type Filter struct{ Suites, Kinds, Right, Paths []string }

// Given reports whether the filter narrows anything.
func (f Filter) Given() bool { return len(f.Suites)+len(f.Kinds)+len(f.Right)+len(f.Paths) > 0 }

// Apply returns the findings that pass.
func (f Filter) Apply(findings []*diff.Finding) []*diff.Finding {
	among := func(wanted []string, text string) bool {
		return len(wanted) == 0 || slices.ContainsFunc(wanted, func(w string) bool { return strings.EqualFold(strings.TrimSpace(w), text) })
	}
	var places []string
	for _, path := range f.Paths {
		places = append(places, codecPlace(strings.ToLower(path)))
	}
	return slices.DeleteFunc(slices.Clone(findings), func(found *diff.Finding) bool {
		return !among(f.Suites, string(found.Suite)) || !among(f.Kinds, string(found.Kind)) || !among(f.Right, found.Right()) || !among(places, codecPlace(place(found)))
	})
}

// place is where a finding lies, as short as it can be put.
func place(f *diff.Finding) string {
	return cmp.Or(strings.TrimPrefix(strings.TrimPrefix(f.Where(), "records[]"), "."), "record")
}

// codecPlace takes a key for a value: they share their codecs, and so their findings.
func codecPlace(place string) string { return strings.Replace(place, "key", "value", 1) }

// Accepted returns the user's entry that has taken in a finding since its report was made, or nil.
func Accepted(ledger diff.Ledger, r *diff.Report, f *diff.Finding) *diff.Entry {
	for _, e := range ledger {
		m := e.Match
		if e.Kind != diff.EntryAccepted || m.Subject != subjectOf(r) {
			continue
		}
		narrowed := m.EventContains+m.SubjectContains+m.ReferenceContains != "" || len(m.PayloadContains)+len(m.ReferenceContainsOneOf) > 0 || m.Printed || f.Case != nil && f.Case.Twist != m.Twist
		if slices.Contains(m.Findings, f.ID) || !narrowed && m.Holds(f.Suite, f.Difference) {
			return e
		}
	}
	return nil
}

func subjectOf(r *diff.Report) string {
	if r.Subject == nil || r.Gate != nil {
		return ""
	}
	return r.Subject.Name
}

// ErrWithheld is a finding whose case is not in its report.
var ErrWithheld = errors.New("the report withholds this finding's records: make it again with --keep-payloads")

// Entry returns a ledger entry that accepts findings, with the smallest as its witness. A
// wide one also takes in any later finding of the same suite, place and kind.
func Entry(r *diff.Report, findings []*diff.Finding, id, reason string, wide bool) (diff.Entry, error) {
	e := diff.Entry{Format: diff.LedgerFormat, Kind: diff.EntryAccepted, Why: strings.TrimSpace(reason), Match: diff.Match{Subject: subjectOf(r)}}
	if e.Why == "" {
		return e, errors.New("--reason must say why this difference is acceptable")
	}
	for _, f := range findings {
		if f.Side == diff.SideCandidate {
			return e, fmt.Errorf("%s is a candidate's change: `parity gate --update` is what accepts those", f.ID)
		}
		if f.Case == nil {
			return e, fmt.Errorf("%s: %w", f.ID, ErrWithheld)
		}
	}
	smallest := slices.MinFunc(findings, func(a, b *diff.Finding) int { return cmp.Compare(a.Case.Size(), b.Case.Size()) })
	e.ID, e.Witness, e.Right = cmp.Or(id, smallest.ID), *smallest.Case, cmp.Or(smallest.Judged, "undecided")
	m := &e.Match
	for _, f := range findings {
		if f.Judged != smallest.Judged {
			e.Right = "undecided"
		}
		if !wide {
			m.Findings = append(m.Findings, f.ID)
			continue
		}
		where := []string{f.Where()}
		// Keys and values share their codecs, and so their findings.
		if _, read, _ := f.Read(); f.Case.Field(read) != nil {
			where = []string{strings.Replace(f.Where(), ".value", ".key", 1), strings.Replace(f.Where(), ".key", ".value", 1)}
		}
		m.Suites, m.Paths, m.Kinds, m.Twist = append(m.Suites, f.Suite), append(m.Paths, where...), append(m.Kinds, f.Kind), smallest.Case.Twist
	}
	m.Findings, m.Suites, m.Paths, m.Kinds = set(m.Findings), set(m.Suites), set(m.Paths), set(m.Kinds)
	return e, nil
}

func set[T cmp.Ordered](list []T) []T { return slices.Compact(slices.Sorted(slices.Values(list))) }

// Replace puts shrunk findings in place of those that became them, and saves the
// report at path, where it was read. replay gives the command for a case file.
func Replace(r *diff.Report, path string, shrunk []*diff.Finding, became map[string]string, replay func(file string) string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	dir := path
	if !info.IsDir() {
		dir = filepath.Dir(path)
	}
	r.Findings = slices.DeleteFunc(r.Findings, func(f *diff.Finding) bool { return became[f.ID] != "" })
	for _, f := range shrunk {
		if err := fuzz.SaveFinding(filepath.Join(dir, "findings"), f); err != nil {
			return err
		}
		f.Replay = replay(fuzz.FindingPath(filepath.Join(dir, "findings"), f.ID))
		if i := slices.IndexFunc(r.Findings, func(other *diff.Finding) bool { return other.ID == f.ID }); i >= 0 {
			f.Count += r.Findings[i].Count
			r.Findings = slices.Delete(r.Findings, i, i+1)
		}
		r.Findings = append(r.Findings, f)
	}
	diff.SortFindings(r.Findings)
	if b := r.Baseline; b != nil {
		for i, id := range b.Known {
			b.Known[i] = cmp.Or(became[id], id)
		}
		b.Known = set(b.Known)
	}
	if info.IsDir() || info.Name() == reportFile {
		return report.Save(dir, r)
	}
	text, err := diff.MarshalIndent(r)
	if err != nil {
		return err
	}
	return maybe.WriteFile(path, text, 0o644)
}
