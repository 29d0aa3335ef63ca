package diff

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kafkaparity/kafkaparity/impl/quirk"
)

// ReportFormat is the version of report.json.
const ReportFormat = 1

// A Report is a run's verdicts, as data. Every output only renders it.
type Report struct {
	Format  int    `json:"format"`
	Command string `json:"command"`
	// Subject is set if it is not the Go implementation.
	Subject *Identity `json:"subject,omitzero"`
	Oracle  Identity  `json:"oracle"`
	Quirks  quirk.Set `json:"quirks"`
	// Complete is false if the run could not have found all that it was meant
	// to. Incomplete then says why.
	Complete   bool     `json:"complete"`
	Incomplete []string `json:"incomplete"`
	Notes      []string `json:"notes"`
	Cases      int      `json:"cases"`
	// Skipped counts the cases that the subject did not run, by reason. They are in no other count.
	Skipped map[string]int `json:"skipped,omitempty"`
	// Compared counts the distinct records that went through both the subject and an oracle.
	Compared int           `json:"compared"`
	Seconds  float64       `json:"seconds"`
	Suites   []SuiteTotals `json:"suites"`
	Fuzz     *FuzzTotals   `json:"fuzz,omitzero"`
	Gate     *GateSummary  `json:"gate,omitzero"`
	Findings []*Finding    `json:"findings"`
	// Explained has the divergences that the ledger accounts for, by entry.
	Explained []*Explained `json:"explained"`
	// Stale lists the ledger entries whose witnesses no longer diverge.
	Stale []string `json:"stale"`
	// Withheld is set if the records' values were taken out.
	Withheld bool      `json:"withheld,omitzero"`
	Baseline *Baseline `json:"baseline,omitzero"`
	// Parts are the runs that were merged, if any were.
	Parts  []Part  `json:"parts,omitempty"`
	Sample *Sample `json:"sample,omitzero"`
}

// SuiteTotals count a suite's cases, in all and by the engine that the subject was held to.
type SuiteTotals struct {
	Suite Suite `json:"suite"`
	Counts
	Engines []EngineTotals `json:"engines"`
}

// EngineTotals count the cases that an engine answered.
type EngineTotals struct {
	// Engine is "judge", an oracle's name, or "reference" for the report's own oracle.
	Engine string `json:"engine"`
	Counts
}

// Counts count cases by their verdicts.
type Counts struct {
	Cases       int `json:"cases"`
	Equal       int `json:"equal"`
	Explained   int `json:"explained"`
	Unexplained int `json:"unexplained"`
}

// FuzzTotals describe a campaign. The same seed, kept inputs and number of cases give the same cases.
type FuzzTotals struct {
	Seed  uint64 `json:"seed"`
	Shard string `json:"shard"`
	Cases int    `json:"cases"`
	// Compared is the campaign's part of the report's.
	Compared int     `json:"compared"`
	Seconds  float64 `json:"seconds"`
	// Digest identifies the cases that ran, in whatever order.
	Digest string `json:"digest"`
	// Behaviours counts the distinct ways in which either side answered.
	Behaviours int `json:"behaviours"`
	// Loaded is how many kept inputs the campaign began with, and Kept how many it left.
	Loaded int `json:"loaded"`
	Kept   int `json:"kept"`
	// Growth is the behaviours met, at even intervals. It is drawn from FirstMet, which merging needs.
	Growth   []Point `json:"growth,omitempty"`
	FirstMet []byte  `json:"firstMet,omitempty"`
}

// A Finding is a class of differences that the ledger does not explain.
type Finding struct {
	// ID is the same in every run that meets this class.
	ID    string `json:"id"`
	Suite Suite  `json:"suite"`
	// Count is how many differences fell in the class. The rest describes the
	// one in the smallest case.
	Count int `json:"count"`
	Divergence
	// Oracle names the reference, in a suite that stands apart.
	Oracle string `json:"oracle,omitzero"`
	Sides  []Side `json:"sides,omitempty"`
	// FoundAfter is how many seconds a campaign took to meet it.
	FoundAfter float64 `json:"foundAfter,omitzero"`
	// Input is the record concerned, or else the event.
	Input Text `json:"input,omitzero"`
	// Payload is the key or value concerned.
	Payload []byte `json:"payload,omitzero"`
	Case    *Case  `json:"case,omitzero"`
	Replay  string `json:"replay"`
}

// Explained is what one ledger entry accounted for.
type Explained struct {
	ID    string    `json:"id"`
	Kind  EntryKind `json:"kind"`
	Why   string    `json:"why"`
	Right string    `json:"right"`
	Cases int       `json:"cases"`
	// Count is how many differences there were, and Places has the first of them.
	Count  int     `json:"count"`
	Places []Place `json:"places"`
}

// A Place is an explained divergence in a case.
type Place struct {
	Case string `json:"case"`
	Divergence
}

// Exit codes.
const (
	ExitClean      = 0
	ExitFindings   = 1
	ExitUsage      = 2
	ExitIncomplete = 3
)

// ExitCode returns the status that the report calls for.
func (r *Report) ExitCode() int {
	switch {
	case !r.Complete:
		return ExitIncomplete
	case len(r.Findings) > 0 || len(r.Stale) > 0:
		return ExitFindings
	}
	return ExitClean
}

// Status is the exit code in a word.
func (r *Report) Status() string { return [...]string{"PASS", "FAIL", "", "INCOMPLETE"}[r.ExitCode()] }

// SubjectName names the implementation under test.
func (r *Report) SubjectName() string {
	if r.Subject == nil {
		return "go"
	}
	return r.Subject.String()
}

// EngineName gives the report's own oracle its name, and leaves any other engine's as it is.
func (r *Report) EngineName(engine string) string {
	if engine == string(AgainstReference) && r.Oracle.Name != "none" {
		return cmp.Or(r.Oracle.Name, engine)
	}
	return engine
}

func (r *Report) sort() {
	slices.SortStableFunc(r.Suites, func(a, b SuiteTotals) int {
		return cmp.Compare(uint(slices.Index(Suites(), a.Suite)), uint(slices.Index(Suites(), b.Suite)))
	})
	SortFindings(r.Findings)
	slices.SortFunc(r.Explained, func(a, b *Explained) int { return cmp.Or(cmp.Compare(b.Kind, a.Kind), cmp.Compare(a.ID, b.ID)) })
}

// MarkIncomplete records why the run cannot pass.
func (r *Report) MarkIncomplete(format string, args ...any) {
	r.Complete, r.Incomplete = false, append(r.Incomplete, fmt.Sprintf(format, args...))
}
