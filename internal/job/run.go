package job

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/kafkaparity/kafkaparity/corpus"
	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/impl/quirk"
)

// A Selection is the part of the corpus to run.
type Selection struct {
	Suites    []diff.Suite
	Cases     []*diff.Case
	Witnesses []*diff.Case
}

// Select picks the cases and the ledger's witnesses of those suites. If name is
// given, it picks only the case or the table of that name.
func Select(ledger diff.Ledger, suites []diff.Suite, name string) (Selection, error) {
	unwanted := func(c *diff.Case) bool {
		return !slices.Contains(suites, c.Suite) || name != "" && c.Name != name && !strings.HasPrefix(c.Name, name+"/")
	}
	s := Selection{Suites: suites, Cases: slices.DeleteFunc(corpus.Cases(suites), unwanted)}
	for _, entry := range ledger {
		if !unwanted(&entry.Witness) {
			s.Witnesses = append(s.Witnesses, &entry.Witness)
		}
	}
	if len(s.Cases)+len(s.Witnesses) == 0 {
		return s, fmt.Errorf("no case or table of the suites %v is named %q: PARITY.md lists the tables", suites, name)
	}
	return s, nil
}

// Run compares the selected cases, and checks that each witness still diverges.
func Run(ctx context.Context, c Comparison, selected Selection) *diff.Report {
	const batch, examples = 512, 3
	s := c.begin("run", len(selected.Cases)+len(selected.Witnesses), examples)
	opened, note, err := c.Oracle.Open(ctx, selected.Suites)
	if err != nil {
		return s.finish(err)
	}
	s.oracle = opened
	// One witness exhausts Node's heap, which takes as long as a whole suite: it runs alongside.
	var witnessed []diff.Verdict
	var group errgroup.Group
	group.Go(func() (err error) {
		witnessed, err = s.pipeline(quirk.None).Run(ctx, selected.Witnesses)
		return err
	})
	group.Go(func() error { return s.compare(ctx, selected.Cases, batch, s.tally.Add) })
	err = group.Wait()
	for _, v := range witnessed {
		s.tally.AddWitness(c.Ledger.Find(strings.TrimPrefix(v.Case.Name, "ledger/")), v)
	}
	report := s.finish(err)
	if note != "" {
		report.Notes = append(report.Notes, note)
	}
	return report
}
