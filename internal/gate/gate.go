// Package gate tells whether a new release of the reference, of Node or of Kafka
// behaves as the pinned one does.
package gate

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/kafkaparity/kafkaparity/broker/check"
	"github.com/kafkaparity/kafkaparity/corpus"
	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz"
	"github.com/kafkaparity/kafkaparity/impl/quirk"
	"github.com/kafkaparity/kafkaparity/internal/job"
	"github.com/kafkaparity/kafkaparity/internal/oracle"
	"github.com/kafkaparity/kafkaparity/internal/project"
)

// A Gate is one trial of a candidate.
type Gate struct {
	// Comparison's oracle is the pin.
	job.Comparison
	Candidate *Candidate
	// Corpus is the fixed cases, the user's included.
	Corpus job.Selection
	// Campaign needs only its bounds and seed.
	Campaign *fuzz.Campaign

	installed    oracle.Choice
	kafkaAnswers check.Answers
}

// The sides that can move, beside [diff.SideCandidate].
const (
	sideGo  = "go"
	sidePin = "pin"
)

// cannotLoad is the id of the one finding of a candidate that does not run at all.
const cannotLoad = "candidate-cannot-load"

// Run reports the candidate's changes as findings. Go's differences from the pin are findings too.
func (g *Gate) Run(ctx context.Context) *diff.Report {
	return g.report(ctx, func(report *diff.Report, summary *diff.GateSummary) error {
		if g.Candidate.Kafka != "" {
			return g.compareKafka(ctx, report, summary)
		}
		return g.compare(ctx, report, summary)
	})
}

func (g *Gate) report(ctx context.Context, compare func(*diff.Report, *diff.GateSummary) error) *diff.Report {
	started := time.Now()
	report := &diff.Report{Format: diff.ReportFormat, Complete: true, Oracle: diff.Identity{Name: "none"}}
	summary := &diff.GateSummary{Candidates: g.Candidate.Asked}
	if err := compare(report, summary); ctx.Err() != nil {
		report.MarkIncomplete("interrupted")
	} else if err != nil {
		report.MarkIncomplete("%v", err)
	}
	if len(changes(report)) > 0 || len(report.Stale) > 0 {
		summary.Moved = slices.Insert(summary.Moved, 0, diff.SideCandidate)
	}
	report.Command, report.Gate, report.Seconds = "gate", summary, time.Since(started).Round(time.Millisecond).Seconds()
	report.Notes = append(sentences(report), report.Notes...)
	return report
}

func (g *Gate) compare(ctx context.Context, report *diff.Report, summary *diff.GateSummary) error {
	g.Oracle.Name = oracle.Node
	pinned, err := g.Oracle.Locate(ctx)
	if err == nil {
		report.Oracle, err = load(ctx, pinned)
	}
	if err != nil {
		return fmt.Errorf("the pin does not run: %w", err)
	}
	if g.installed, err = g.Candidate.Install(ctx, g.Oracle); err != nil {
		return fmt.Errorf("the candidate cannot be installed: %w", err)
	}
	candidate, err := g.installed.Locate(ctx)
	if err != nil {
		return err
	}
	identity, err := load(ctx, candidate)
	if identity.Name != "" {
		summary.Bumps = bumps(versions(g.Oracle, report.Oracle, g.installed), versions(g.installed, identity, g.Oracle))
	}
	if err != nil {
		return unloadable(report, err)
	}

	all := slices.Concat(g.Corpus.Witnesses, g.Corpus.Cases)
	fixed := slices.DeleteFunc(slices.Clone(all), project.IsEvent)
	if summary.Control, err = g.control(ctx, pinned, fixed); err != nil {
		summary.Moved = []string{sidePin}
		return fmt.Errorf("the control failed, so no change could be laid to the candidate: %w", err)
	}

	g.log("comparing the candidate and Go with the pin")
	c := g.Comparison
	c.Subject, c.Exact, g.Campaign.Suites, g.Campaign.Shards = candidate, true, g.Corpus.Suites, 1
	*report = *job.Fuzz(ctx, c, job.Search{Campaign: g.Campaign, First: fixed})
	if report.Subject != nil {
		report.Subject.Name = diff.SideCandidate
	}
	// Real records stay out of the search, which stores what it finds.
	if events := slices.DeleteFunc(all, func(c *diff.Case) bool { return !project.IsEvent(c) }); len(events) > 0 {
		absorb(report, job.Check(ctx, c, events))
	}
	if len(changes(report)) < len(report.Findings) {
		summary.Moved = append(summary.Moved, g.goOrPin(ctx))
	}
	report.Stale, err = g.stale(ctx)
	return err
}

// unloadable makes a change of a candidate's failure to start, which is then no failure of the gate's.
func unloadable(report *diff.Report, cause error) error {
	report.Findings = append(report.Findings, &diff.Finding{ID: cannotLoad, Suite: diff.Consumer, Count: 1,
		Path: "setup", Kind: diff.KindDeath, Subject: diff.Text(cause.Error()), Other: "loads",
		Side: diff.SideCandidate, Against: diff.AgainstReference})
	return nil
}

func (g *Gate) log(step string) { fmt.Fprintln(g.Oracle.Log, step) }

// load starts a reference, and has it load the libraries that it otherwise would on demand.
func load(ctx context.Context, reference *oracle.Live) (id diff.Identity, err error) {
	started, err := reference.Start(ctx, 1)
	if err != nil {
		return id, err
	}
	defer func() { err = errors.Join(err, started.Close()) }()
	id = started.Identity()
	const event = `{"records":{"t-0":[{"value":"CAc=","valueSchemaMetadata":{}}]}}`
	for library, field := range map[string]diff.Field{
		"avro-js":    {Type: "avro", Schema: `{"type":"fixed","name":"F","size":2}`},
		"protobufjs": {Type: "protobuf", Schema: `syntax = "proto3"; message M { int32 id = 1; }`, Message: "M"},
	} {
		seen, err := started.Observe(ctx, []*diff.Case{{Event: event, Value: field, Reads: []diff.Read{diff.ReadValue}}})
		if err != nil {
			return id, err
		}
		if seen[0].Death != "" {
			return id, fmt.Errorf("it %s on a trivial record for %s", seen[0].Death, library)
		}
		for _, step := range seen[0].Steps {
			if step.Error != nil {
				firstLine, _, _ := strings.Cut(string(step.Error.Message), "\n")
				return id, fmt.Errorf("on a trivial record for %s it throws %s: %s", library, step.Error.Name, firstLine)
			}
		}
	}
	return id, nil
}

// control runs the pin against itself, and returns how many records it compared.
func (g *Gate) control(ctx context.Context, pinned *oracle.Live, fixed []*diff.Case) (int, error) {
	const generatedPerSuite = 16
	g.log("running the pin against itself")
	scratch, err := os.MkdirTemp("", "kafkaparity-control")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(scratch)
	c := g.Comparison
	c.Subject, c.Exact, c.FindingsDir = pinned, true, scratch
	report := job.Fuzz(ctx, c, job.Search{
		Campaign: &fuzz.Campaign{Seed: g.Campaign.Seed, Cases: generatedPerSuite * len(g.Corpus.Suites), Shards: 1, Suites: g.Corpus.Suites}, First: fixed, Unshrunk: true,
	})
	if found := changes(report); len(found) > 0 {
		return 0, fmt.Errorf("at %s the pin gave both %.100s and %.100s", found[0].Path, found[0].Subject, found[0].Other)
	}
	return report.Compared, incomplete(report)
}

func incomplete(r *diff.Report) error {
	if r.Complete {
		return nil
	}
	return errors.New(r.Incomplete[0])
}

// goOrPin says which of the two moved, once they differ: the captures have what the pin printed before.
func (g *Gate) goOrPin(ctx context.Context) string {
	if g.Oracle.Pin != nil {
		return sideGo
	}
	ledger, _ := corpus.Ledger() // it has been read once
	captures, _ := job.Record(ctx, g.Oracle, ledger, g.Corpus.Suites)
	if slices.ContainsFunc(captures, func(c job.Capture) bool { return c.Verify(ctx, corpus.Captured()) != nil }) {
		return sidePin
	}
	return sideGo
}

// stale returns the ledger entries whose witnesses diverge on the pin and not on the candidate.
func (g *Gate) stale(ctx context.Context) ([]string, error) {
	if len(g.Corpus.Witnesses) == 0 {
		return nil, nil
	}
	witness := func(on oracle.Choice) (*diff.Report, error) {
		c := g.Comparison
		c.Oracle, c.Quirks, c.Progress, c.KeepStale = on, quirk.None, nil, true
		report := job.Run(ctx, c, job.Selection{Suites: g.Corpus.Suites, Witnesses: g.Corpus.Witnesses})
		return report, incomplete(report)
	}
	now, err := witness(g.installed)
	if err != nil || len(now.Stale) == 0 {
		return nil, err
	}
	before, err := witness(g.Oracle)
	return slices.DeleteFunc(now.Stale, func(id string) bool { return slices.Contains(before.Stale, id) }), err
}

// absorb adds another run's counts, and those of its findings that are new.
func absorb(into, other *diff.Report) {
	into.Compared, into.Cases = into.Compared+other.Compared, into.Cases+other.Cases
	for _, f := range other.Findings {
		if i := slices.IndexFunc(into.Findings, func(known *diff.Finding) bool { return known.ID == f.ID }); i >= 0 {
			into.Findings[i].Count += f.Count
		} else {
			into.Findings = append(into.Findings, f)
		}
	}
	for _, reason := range other.Incomplete {
		into.MarkIncomplete("%s", reason)
	}
}

// changes returns the findings that are the candidate's.
func changes(r *diff.Report) []*diff.Finding {
	return slices.DeleteFunc(slices.Clone(r.Findings), func(f *diff.Finding) bool { return f.Side != diff.SideCandidate })
}

// versions returns what a side is made of. Every package counts if both sides have a lock file.
func versions(side oracle.Choice, id diff.Identity, other oracle.Choice) map[string]string {
	all := map[string]string{"Node": id.Node}
	locked := func(c oracle.Choice) bool {
		dir, _ := c.Manifest().Dir()
		return c.Reference == "" || c.Reference == dir
	}
	if locked(side) && locked(other) {
		maps.Copy(all, side.Manifest().Locked())
	}
	maps.Copy(all, id.Packages)
	return all
}

func bumps(before, after map[string]string) (moved []diff.Bump) {
	names := maps.Clone(before)
	maps.Copy(names, after)
	for _, name := range slices.Sorted(maps.Keys(names)) {
		if before[name] != after[name] {
			moved = append(moved, diff.Bump{Name: name, Pin: before[name], Candidate: after[name]})
		}
	}
	return moved
}
