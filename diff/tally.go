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
	skipped   map[string]int
	stale     []string
	records   distinct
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
		t.skipped = map[string]int{}
	}
	if v.Skipped != "" {
		t.skipped[v.Skipped]++
		return
	}
	totals := t.suites[v.Case.Suite]
	if totals == nil {
		totals = &SuiteTotals{Suite: v.Case.Suite}
		t.suites[v.Case.Suite] = totals
	}
	totals.count(len(v.Unexplained) > 0, len(v.Explained) > 0)
	totals.countAgainst(cmp.Or(v.Oracle, string(AgainstReference)), v.Reference, v, func(d Divergence) bool { return d.Against != AgainstJudge })
	totals.countAgainst(string(AgainstJudge), v.Judge, v, func(d Divergence) bool { return d.Against == AgainstJudge })
	t.records.addRecords(v)
}

func (c *Counts) count(unexplained, explained bool) {
	switch c.Cases++; {
	case unexplained:
		c.Unexplained++
	case explained:
		c.Explained++
	default:
		c.Equal++
	}
}

// countAgainst counts a case under an engine, if that answered.
func (s *SuiteTotals) countAgainst(engine string, answer Observation, v Verdict, against func(Divergence) bool) {
	unexplained := slices.ContainsFunc(v.Unexplained, against)
	if len(answer.Steps) == 0 && answer.Death == "" && !unexplained {
		return
	}
	i := slices.IndexFunc(s.Engines, func(e EngineTotals) bool { return e.Engine == engine })
	if i < 0 {
		i, s.Engines = len(s.Engines), append(s.Engines, EngineTotals{Engine: engine})
	}
	s.Engines[i].count(unexplained, slices.ContainsFunc(v.Explained, against))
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
	suite, id := classifyBy(t.Detail, v.Case, d)
	f := t.findings[id]
	if f == nil || v.Case.Size() < f.Case.Size() {
		smaller := NewFinding(v, d, suite, id)
		if smaller.Replay = t.Replay(v.Case); f != nil {
			smaller.Count = f.Count
		}
		f, t.findings[id] = smaller, smaller
	}
	f.Count++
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
	r := &Report{
		Format: ReportFormat, Complete: true, Compared: t.records.count(), Sample: t.records.sample(), Stale: slices.Clone(t.stale), Skipped: maps.Clone(t.skipped),
		Findings: slices.Collect(maps.Values(t.findings)), Explained: slices.Collect(maps.Values(t.explained)),
	}
	for _, suite := range slices.Sorted(maps.Keys(t.suites)) {
		totals := *t.suites[suite]
		totals.Engines = slices.SortedFunc(slices.Values(totals.Engines), func(a, b EngineTotals) int { return cmp.Compare(a.Engine, b.Engine) })
		r.Suites, r.Cases = append(r.Suites, totals), r.Cases+totals.Cases
	}
	r.sort()
	return r
}
