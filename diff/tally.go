package diff

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// A Tally gathers verdicts into a report.
type Tally struct {
	Ledger Ledger
	// Places is how many divergences to keep for each ledger entry.
	Places int
	// Replay returns the command that runs a case again.
	Replay func(*Case) string
	// Detail, if set, tells apart causes that differ in the same way.
	Detail func(*Case, Difference) string

	suites    map[Suite]*SuiteTotals
	findings  map[string]*Finding
	explained map[string]*Explained
	stale     []string
	records   distinct
}

// Classify returns the suite that an unexplained divergence belongs to, and the
// id of its class. Keys and values share their codecs, and so their classes.
// detail splits a class further.
func Classify(c *Case, d Divergence, detail string) (Suite, string) {
	suite, where := c.Suite, d.Where()
	if _, read, ok := d.Read(); ok && !suite.Apart() {
		suite, where = Consumer, strings.Replace(where, ".key", ".value", 1)
		if field := c.Field(read); field != nil && !Suite(field.Type).Apart() {
			suite = Suite(field.Type)
		}
	}
	class := []string{string(d.Against), where, string(d.Kind), d.signature, detail}
	return suite, string(suite) + "-" + shortHash(strings.Join(class, "\n"), 8)
}

// Add counts a verdict, with its findings and what was explained.
func (t *Tally) Add(v Verdict) {
	t.Count(v)
	for _, d := range v.Unexplained {
		t.addFinding(v, d)
	}
	t.addExplained(v)
}

// Count counts a verdict's case and records alone.
func (t *Tally) Count(v Verdict) {
	if t.suites == nil {
		t.suites, t.findings, t.explained = map[Suite]*SuiteTotals{}, map[string]*Finding{}, map[string]*Explained{}
	}
	totals := t.suites[v.Case.Suite]
	if totals == nil {
		totals = &SuiteTotals{Suite: v.Case.Suite}
		t.suites[v.Case.Suite] = totals
	}
	switch totals.Cases++; {
	case len(v.Unexplained) > 0:
		totals.Unexplained++
	case len(v.Explained) > 0:
		totals.Explained++
	default:
		totals.Equal++
	}
	t.records.addRecords(v)
}

// Compared returns how many distinct records have been counted.
func (t *Tally) Compared() int { return t.records.count() }

// AddWitness counts the verdict on an entry's witness, which must have been
// reached with no quirks under test.
func (t *Tally) AddWitness(entry *Entry, v Verdict) {
	t.Add(v)
	if !slices.ContainsFunc(v.Explained, func(d Divergence) bool { return slices.Contains(d.Entries, entry.ID) }) {
		t.stale = append(t.stale, entry.ID)
	}
}

func (t *Tally) addFinding(v Verdict, d Divergence) {
	detail := ""
	if t.Detail != nil {
		detail = t.Detail(v.Case, d.Difference)
	}
	suite, id := Classify(v.Case, d, detail)
	f := t.findings[id]
	if f == nil {
		f = &Finding{ID: id, Suite: suite}
		t.findings[id] = f
	}
	if f.Count++; f.Case == nil || v.Case.Size() < f.Case.Size() {
		f.Divergence, f.Case, f.Input, f.Replay = d, v.Case, inputBehind(v, d), t.Replay(v.Case)
	}
}

func inputBehind(v Verdict, d Divergence) Text {
	const shortEvent = 1000
	if record, _ := splitAt(d.at); len(v.Case.Event) > shortEvent && record != "" {
		if i := slices.IndexFunc(v.Reference.Steps, func(s Step) bool { return s.At == record }); i >= 0 {
			return Text(v.Reference.Steps[i].Value)
		}
	}
	return Text(v.Case.Input())
}

func (t *Tally) addExplained(v Verdict) {
	type place struct{ id, path string }
	counted := map[place]bool{} // a boundary shows under both sets of quirks
	for _, d := range v.Explained {
		for _, id := range d.Entries {
			if counted[place{id, d.Path}] {
				continue
			}
			e := t.explained[id]
			if e == nil {
				entry := t.Ledger.Find(id)
				e = &Explained{ID: id, Kind: entry.Kind, Why: strings.TrimSpace(entry.Why), Right: entry.Right}
				t.explained[id] = e
			}
			if !counted[place{id: id}] {
				e.Cases++
			}
			counted[place{id: id}], counted[place{id, d.Path}] = true, true
			if e.Count++; len(e.Places) < t.Places {
				e.Places = append(e.Places, Place{v.Case.Name, d})
			}
		}
	}
}

// Report returns what has been gathered.
func (t *Tally) Report() *Report {
	r := &Report{Format: ReportFormat, Complete: true, Compared: t.records.count(), Stale: slices.Clone(t.stale)}
	for _, suite := range Suites() {
		if totals := t.suites[suite]; totals != nil {
			r.Suites, r.Cases = append(r.Suites, *totals), r.Cases+totals.Cases
		}
	}
	r.Findings = slices.SortedFunc(maps.Values(t.findings), func(a, b *Finding) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.ID, b.ID))
	})
	r.Explained = slices.SortedFunc(maps.Values(t.explained), func(a, b *Explained) int {
		return cmp.Or(cmp.Compare(b.Kind, a.Kind), cmp.Compare(a.ID, b.ID))
	})
	return r
}
