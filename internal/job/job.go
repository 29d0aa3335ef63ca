// Package job does what the commands do, apart from their flags and printing.
package job

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/google/renameio/v2/maybe"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz/shape"
	"github.com/kafkaparity/kafkaparity/impl/quirk"
	"github.com/kafkaparity/kafkaparity/internal/oracle"
	"github.com/kafkaparity/kafkaparity/internal/subject"
	"github.com/kafkaparity/kafkaparity/internal/suites"
	"github.com/kafkaparity/kafkaparity/reference/judge"
)

// A Comparison holds what every comparing command is given.
type Comparison struct {
	Oracle oracle.Choice
	// Subject, if set, is compared in Go's place. Exact is as a [diff.Outsider]'s.
	Subject *oracle.Live
	Exact   bool
	Quirks  quirk.Set
	Ledger  diff.Ledger
	// KeepStale counts a built-in entry as stale under the user's own pin too.
	KeepStale bool
	// Progress hears how many of the cases are done.
	Progress func(done, total int)
	// Replay returns the command that runs a case again.
	Replay func(*diff.Case) string
	// FindingsDir is where fuzzing stores its findings' cases, and ReplayFile
	// returns the command that runs one of those.
	FindingsDir string
	ReplayFile  func(path string) string
}

// A session is a comparison under way.
type session struct {
	Comparison
	command     string
	started     time.Time
	oracle      oracle.Oracle
	tally       diff.Tally
	done, total int
	identity    diff.Identity
	outside     oracle.Oracle // the Subject, once started
	notes       []string
	fuzzed      *diff.FuzzTotals
	found       []*diff.Finding // by fuzzing
}

func (c Comparison) begin(command string, total, places int) *session {
	return &session{
		Comparison: c, command: command, started: time.Now(), total: total, identity: diff.Identity{Name: "none"},
		tally: diff.Tally{Ledger: c.Ledger, Places: places, Replay: c.Replay, Detail: shape.TypeAt},
	}
}

// use makes an opened oracle the session's, until it finishes.
func (s *session) use(o oracle.Oracle) { s.oracle, s.identity = o, o.Identity() }

func (s *session) pipeline(quirks quirk.Set) *diff.Pipeline {
	return &diff.Pipeline{
		Subject: subject.With, Reference: s.oracle, Judge: judge.Engine{}, Apart: suites.Engines(),
		Ledger: s.Ledger.For(s.identity.Name), Quirks: quirks, Runtime: s.identity.Quirks, Outsider: s.outsider(s.outside), Detail: shape.TypeAt,
	}
}

// compare sends cases through the pipeline, batch at a time.
func (s *session) compare(ctx context.Context, cases []*diff.Case, batch int, each func(diff.Verdict)) error {
	for some := range slices.Chunk(cases, batch) {
		verdicts, err := s.pipeline(s.Quirks).Run(ctx, some)
		if err != nil {
			return err
		}
		for _, v := range verdicts {
			each(v)
		}
		if s.done += len(some); s.Progress != nil {
			s.Progress(s.done, s.total)
		}
	}
	return nil
}

func (s *session) close() (err error) {
	for _, started := range [...]oracle.Oracle{s.oracle, s.outside} {
		if started != nil {
			err = errors.Join(err, started.Close())
		}
	}
	return err
}

// finish closes the oracle and reports. A failure makes the report incomplete.
func (s *session) finish(failure error) *diff.Report {
	report := s.tally.Report()
	report.Command, report.Quirks, report.Oracle, report.Notes, report.Fuzz = s.command, s.Quirks, s.identity, s.notes, s.fuzzed
	// Where the corpus and fuzzing meet the same class, the shrunk case is the better one.
	report.Findings = slices.DeleteFunc(report.Findings, func(f *diff.Finding) bool {
		return slices.ContainsFunc(s.found, func(found *diff.Finding) bool { return found.ID == f.ID })
	})
	report.Findings = append(report.Findings, s.found...)
	if errors.Is(failure, context.Canceled) {
		report.MarkIncomplete("interrupted after %d cases", report.Cases)
	} else if failure != nil {
		report.MarkIncomplete("%v", failure)
	}
	if s.identity.Note != "" {
		report.Notes = append(report.Notes, s.identity.Note)
	}
	if s.outside != nil {
		report.Subject = new(s.outside.Identity())
		if note := report.Subject.Note; note != "" && note != s.identity.Note {
			report.Notes = append(report.Notes, note)
		}
		if lacking := report.Subject.Can.Lacking(); len(lacking) > 0 {
			report.Notes = append(report.Notes, "not compared, since the subject does not declare them: "+strings.Join(lacking, ", "))
		}
	}
	if err := s.close(); err != nil {
		report.MarkIncomplete("%v", err)
	}
	report.Seconds = time.Since(s.started).Round(time.Millisecond).Seconds()
	return report
}

func save(path string, text []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return maybe.WriteFile(path, text, 0o644)
}
