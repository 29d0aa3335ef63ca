package job

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/kafkaparity/kafkaparity/corpus"
	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz"
	"github.com/kafkaparity/kafkaparity/impl/quirk"
	"github.com/kafkaparity/kafkaparity/internal/oracle"
	"github.com/kafkaparity/kafkaparity/internal/suites"
)

// A Selection is the part of the corpus to run.
type Selection struct {
	Suites    []diff.Suite
	Cases     []*diff.Case
	Witnesses []*diff.Case
	// FuzzCases is how many generated cases follow.
	FuzzCases int
	// Stored is set if the cases come from a file, and so have no captured output.
	Stored bool
}

const corpusBatch = 512

// The short campaign that follows the whole corpus.
const (
	runSeed          = 1
	runCasesPerSuite = 160
)

// SelectFile picks the case in a case file.
func SelectFile(path string) (Selection, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return Selection{}, err
	}
	file, err := diff.ParseCaseFile(text)
	if err != nil {
		return Selection{}, fmt.Errorf("%s: %w", path, err)
	}
	file.Case.Name = path
	return Selection{Suites: []diff.Suite{file.Case.Suite}, Cases: []*diff.Case{file.Case}, Stored: true}, nil
}

// Select picks the cases and the ledger's witnesses of those suites. If name is
// given, it picks only the case or the table of that name. own are the user's.
func Select(ledger diff.Ledger, wanted []diff.Suite, name string, own ...*diff.Case) (Selection, error) {
	unwanted := func(c *diff.Case) bool {
		return !slices.Contains(wanted, c.Suite) || name != "" && c.Name != name && !strings.HasPrefix(c.Name, name+"/")
	}
	s := Selection{Suites: wanted, Cases: slices.DeleteFunc(slices.Concat(corpus.Cases(wanted), suites.Cases(wanted), own), unwanted)}
	generators := suites.Generators()
	for _, suite := range wanted {
		if _, fuzzed := generators[suite]; name == "" && (fuzzed || !suite.Apart()) {
			s.FuzzCases += runCasesPerSuite
		}
	}
	for _, entry := range ledger {
		if !unwanted(&entry.Witness) {
			s.Witnesses = append(s.Witnesses, &entry.Witness)
		}
	}
	if len(s.Cases)+len(s.Witnesses) == 0 {
		return s, fmt.Errorf("no case or table of the suites %v is named %q: PARITY.md lists the tables", wanted, name)
	}
	return s, nil
}

// Run compares the selected cases, checks that each witness still diverges, and fuzzes briefly.
func Run(ctx context.Context, c Comparison, selected Selection) *diff.Report {
	const examples = 3
	s := c.begin("run", len(selected.Cases)+selected.FuzzCases, examples)
	live, err := s.open(ctx, selected)
	if err == nil {
		err = s.startSubject(ctx)
	}
	if err != nil {
		return s.finish(err)
	}
	// An entry about another oracle cannot be witnessed on this one.
	ledger := c.Ledger.For(s.identity.Name)
	entryOf := func(witness *diff.Case) *diff.Entry { return ledger.Find(strings.TrimPrefix(witness.Name, "ledger/")) }
	apart := suites.Engines()
	witnesses := slices.DeleteFunc(slices.Clone(selected.Witnesses), func(w *diff.Case) bool {
		e := entryOf(w)
		return e == nil || !s.identity.Quirks.Has(e.RuntimeQuirk()) || w.Suite.Apart() && !e.AppliesTo(apart[w.Suite].Oracle) || e.Match.Subject != "" && e.Match.Subject != s.subjectName()
	})
	// One witness exhausts Node's heap, which takes as long as a whole suite: it runs alongside.
	var witnessed []diff.Verdict
	var group errgroup.Group
	group.Go(func() (err error) {
		witnessed, err = s.pipeline(quirk.None).Run(ctx, witnesses)
		return err
	})
	group.Go(func() error { return s.compare(ctx, selected.Cases, corpusBatch, s.tally.Add) })
	err = group.Wait()
	for _, v := range witnessed {
		if e := entryOf(v.Case); e.Match.Subject == s.subjectName() && v.Skipped == "" {
			s.tally.AddWitness(e, v)
		} else {
			s.tally.Add(v) // an outside subject is free to share the reference's defects
		}
	}
	if err == nil && selected.FuzzCases > 0 {
		campaign := &fuzz.Campaign{Seed: runSeed, Cases: selected.FuzzCases, Shards: 1, Suites: selected.Suites}
		if s.Progress != nil {
			campaign.Progress = func(totals diff.FuzzTotals) { s.Progress(s.done+totals.Cases, s.total) }
		}
		err = s.fuzz(ctx, live, Search{Campaign: campaign})
	}
	report := s.finish(err)
	// The user cannot remove a built-in entry that their own pin has outgrown.
	report.Stale = slices.DeleteFunc(report.Stale, func(id string) bool {
		outgrown := !c.KeepStale && c.Oracle.Pin != nil && ledger.Find(id).Kind != diff.EntryAccepted
		if outgrown {
			report.Notes = append(report.Notes, "the ledger's "+id+" does not hold for your pin")
		}
		return outgrown
	})
	switch {
	case !report.Complete || report.Cases > 0:
	case len(report.Skipped) > 0:
		report.MarkIncomplete("nothing was compared: the subject skipped every case")
	default:
		report.MarkIncomplete("nothing was compared: that entry is about another oracle or subject")
	}
	return report
}

// open starts the TypeScript reference if the selection needs it, and returns it if it is live.
func (s *session) open(ctx context.Context, selected Selection) (live *oracle.Live, err error) {
	needed := slices.ContainsFunc(slices.Concat(selected.Cases, selected.Witnesses), func(c *diff.Case) bool { return !c.Suite.Apart() })
	var opened oracle.Oracle
	var note string
	switch {
	case !needed:
		return nil, nil
	case selected.Stored:
		opened, err = s.Oracle.OpenLive(ctx)
	default:
		opened, live, note, err = s.Oracle.Open(ctx, diff.OnlyConsumer(selected.Suites))
	}
	if err != nil {
		return nil, err
	}
	if s.use(opened); note != "" {
		s.notes = append(s.notes, note)
	}
	return live, nil
}
