package job

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/kafkaparity/kafkaparity/corpus"
	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz"
	"github.com/kafkaparity/kafkaparity/internal/oracle"
	"github.com/kafkaparity/kafkaparity/internal/suites"
)

// A Search is a campaign and where its results go.
type Search struct {
	// Campaign needs only its bounds, seed, shard and suites.
	Campaign *fuzz.Campaign
	// First are searched ahead of the campaign's own cases, so that their findings are shrunk too.
	First []*diff.Case
	// Unshrunk is for a search whose findings only need to be known of.
	Unshrunk bool
	// KeptDir, if set, holds the inputs that campaigns keep for each other.
	KeptDir string
	// Found hears of each finding once it is stored, before it is shrunk.
	Found func(*diff.Finding)
	// Checkpoint hears of the report so far whenever its findings have changed.
	Checkpoint func(*diff.Report)
}

// How long findings are still shrunk for after a search ends: a timed one, and any other.
const (
	shrinkingGrace = 15 * time.Second
	patientGrace   = 5 * time.Minute
)

// Fuzz runs a campaign.
func Fuzz(ctx context.Context, c Comparison, search Search) *diff.Report {
	s := c.begin("fuzz", 0, 0)
	var live *oracle.Live
	var err error
	if c.Oracle.Name != oracle.Captured && len(diff.OnlyConsumer(search.Campaign.Suites)) > 0 {
		if live, err = c.Oracle.Locate(ctx); err != nil {
			return s.finish(err)
		}
	}
	if search.KeptDir != "" {
		if search.Campaign.Inputs, err = fuzz.LoadInputs(search.KeptDir); err != nil {
			return s.finish(err)
		}
	}
	if search.Campaign.Blind {
		search.Campaign.Inputs = blindSeeds()
	}
	report := s.finish(s.fuzz(ctx, live, search))
	if report.Complete && report.Compared == 0 && len(report.Findings) == 0 {
		report.MarkIncomplete("no record was compared")
	}
	return report
}

// blindSeeds are ordinary, valid events, such as anyone would start a fuzzer from.
func blindSeeds() []*diff.Case {
	return slices.DeleteFunc(append(corpus.Cases(diff.ConsumerSuites()), suites.Cases(diff.Suites())...), func(c *diff.Case) bool {
		return !c.Suite.Apart() && !strings.HasPrefix(c.Name, "consumer/format-pairs/") && !strings.HasSuffix(c.Name, "/damage/whole") && c.Name != "json/objects/nested"
	})
}

// fuzz searches against live and the judges, or against the judges alone if it is nil.
func (s *session) fuzz(ctx context.Context, live *oracle.Live, search Search) error {
	hurried, authority := live, live
	switch {
	case s.Exact: // both releases run as they are
	case live != nil:
		hurried, authority = live.Hurried(), live.Authority()
	case s.Subject != nil:
		s.notes = append(s.notes, "an outside subject is fuzzed only against a live oracle")
		return nil
	case len(diff.OnlyConsumer(search.Campaign.Suites)) > 0:
		s.notes = append(s.notes, "the fuzzing was against the judges alone")
	}
	if err := s.startSubject(ctx); err != nil {
		return err
	}
	pipeline, end, err := fuzz.Search(ctx, hurried, 0, s.Ledger, suites.Engines())
	if err != nil {
		return err
	}
	if started, ok := pipeline.Reference.(oracle.Oracle); ok {
		s.identity = started.Identity()
	}
	pipeline.Outsider = s.outsider(s.outside)
	var changed atomic.Bool
	triage := &fuzz.Triage{
		Fresh: s.fresh(authority),
		Changed: func(f *diff.Finding, replaces string) error {
			defer changed.Store(true)
			return s.store(f, replaces, search.Found)
		},
	}
	campaign := search.Campaign
	campaign.Pipeline, campaign.Triage, campaign.Tally, campaign.Apart = pipeline, triage, &s.tally, suites.Generators()

	shrinkCtx, stopShrinking := context.WithCancel(ctx)
	defer stopShrinking()
	if search.Unshrunk {
		stopShrinking()
	}
	searched, shrunk := make(chan struct{}), make(chan error)
	go func() {
		shrunk <- keepShrinking(shrinkCtx, triage, searched, func() {
			if changed.Swap(false) && search.Checkpoint != nil {
				partial := &diff.Report{Format: diff.ReportFormat, Command: s.command, Oracle: s.identity}
				partial.Findings, _ = triage.Findings()
				partial.MarkIncomplete("the campaign had not ended")
				search.Checkpoint(partial)
			}
		})
	}()
	var totals diff.FuzzTotals
	var kept []*diff.Case
	if err = s.searchFirst(ctx, campaign, search.First); err == nil {
		totals, kept, err = campaign.Run(ctx)
	}
	close(searched)
	// An outside subject can have hundreds of findings. Telling each of a candidate's changes once takes shrinking them all.
	grace := patientGrace
	if !s.Exact && (campaign.Time > 0 || s.Subject != nil) {
		grace = shrinkingGrace
	}
	defer time.AfterFunc(grace, stopShrinking).Stop()
	err = errors.Join(err, end(), <-shrunk)
	if search.KeptDir != "" && !campaign.Blind {
		err = errors.Join(err, fuzz.SaveInputs(search.KeptDir, kept))
	}

	var unconfirmed []*diff.Finding
	s.fuzzed = &totals
	s.found, unconfirmed = triage.Findings()
	for _, f := range unconfirmed {
		if live != authority && !f.Suite.Apart() {
			s.notes = append(s.notes, "goja differed where Node does not: "+f.ID)
		} else {
			err = errors.Join(err, fuzz.Unrepeated(s.FindingsDir, f))
		}
	}
	return err
}

func (s *session) searchFirst(ctx context.Context, campaign *fuzz.Campaign, cases []*diff.Case) error {
	for some := range slices.Chunk(cases, corpusBatch) {
		verdicts, err := campaign.Pipeline.Run(ctx, some)
		if err != nil {
			return err
		}
		for _, v := range verdicts {
			s.tally.Count(v)
			if err := campaign.Triage.Examine(ctx, v, 0); err != nil {
				return err
			}
		}
	}
	return nil
}

// keepShrinking shrinks findings as they come, until the search has ended and none is left.
func keepShrinking(ctx context.Context, triage *fuzz.Triage, searched <-chan struct{}, between func()) error {
	for ended := false; ctx.Err() == nil; {
		between()
		busy, err := triage.ShrinkNext(ctx)
		if err != nil || !busy && ended {
			return err
		}
		if !busy {
			select {
			case <-searched:
				ended = true
			case <-time.After(50 * time.Millisecond):
			}
		}
	}
	return nil
}

// store writes a finding's case, so that nothing that ends the program can lose it.
func (s *session) store(f *diff.Finding, replaces string, found func(*diff.Finding)) error {
	f.Replay = s.ReplayFile(fuzz.FindingPath(s.FindingsDir, f.ID))
	if err := fuzz.SaveFinding(s.FindingsDir, f); err != nil {
		return err
	}
	switch {
	case replaces == "" && found != nil:
		found(f)
	case replaces != "" && replaces != f.ID:
		return os.Remove(fuzz.FindingPath(s.FindingsDir, replaces))
	}
	return nil
}
