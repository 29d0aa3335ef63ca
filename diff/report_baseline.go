package diff

import "slices"

// A Baseline sets a report's findings against an earlier report's. Those that are not known are new.
type Baseline struct {
	// Known has the ids that both reports have.
	Known []string `json:"known"`
	// Gone has the earlier findings that this run did not meet, of the suites that it ran.
	Gone []*Finding `json:"gone"`
}

// CompareWith sets the report's baseline.
func (r *Report) CompareWith(earlier *Report) {
	r.Baseline = new(Baseline)
	met := map[string]bool{}
	for _, f := range r.Findings {
		met[f.ID] = true
	}
	if r.Withheld {
		earlier = earlier.WithoutPayloads()
	}
	for _, f := range earlier.Findings {
		if met[f.ID] {
			r.Baseline.Known = append(r.Baseline.Known, f.ID)
		} else if slices.ContainsFunc(r.Suites, func(s SuiteTotals) bool { return s.Suite == f.Suite && s.Cases > 0 }) {
			r.Baseline.Gone = append(r.Baseline.Gone, f)
		}
	}
	slices.Sort(r.Baseline.Known)
}

// A State says how a finding stands against the baseline.
type State string

// The states. With no baseline a finding has none.
const (
	StateNew   State = "new"
	StateKnown State = "known"
	StateGone  State = "gone"
)

// A Listed is a finding with its state.
type Listed struct {
	*Finding
	State State
}

// Listed returns the findings in the order in which to read them: new, known, then gone.
func (r *Report) Listed() []Listed {
	var fresh, rest []Listed
	for _, f := range r.Findings {
		if r.Baseline == nil {
			fresh = append(fresh, Listed{f, ""})
		} else if _, known := slices.BinarySearch(r.Baseline.Known, f.ID); known {
			rest = append(rest, Listed{f, StateKnown})
		} else {
			fresh = append(fresh, Listed{f, StateNew})
		}
	}
	if r.Baseline != nil {
		for _, f := range r.Baseline.Gone {
			rest = append(rest, Listed{f, StateGone})
		}
	}
	return append(fresh, rest...)
}
