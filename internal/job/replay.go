package job

import (
	"context"
	"errors"
	"slices"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz"
	"github.com/kafkaparity/kafkaparity/internal/oracle"
)

// A Replayed is one case, run again on fresh engines.
type Replayed struct {
	diff.Verdict
	Oracle   diff.Identity
	Findings []*diff.Finding
}

// Replay runs one case.
func Replay(ctx context.Context, c Comparison, one *diff.Case) (r Replayed, err error) {
	if c.Replay == nil {
		c.Replay = func(*diff.Case) string { return "" }
	}
	s := c.begin("triage", 1, 0)
	defer func() { err = errors.Join(err, s.close()) }()
	if _, err = s.open(ctx, Selection{Cases: []*diff.Case{one}, Stored: true}); err == nil {
		err = s.startSubject(ctx)
	}
	if err != nil {
		return r, err
	}
	pipeline := s.pipeline(s.Quirks)
	pipeline.Searching = c.Exact // as in the gate itself
	verdicts, err := pipeline.Run(ctx, []*diff.Case{one})
	if err != nil {
		return r, err
	}
	s.tally.Add(verdicts[0])
	return Replayed{verdicts[0], s.identity, s.tally.Report().Findings}, nil
}

// Shrink returns findings with their smallest cases, and those that prove to have
// one cause as one. became has the new id of each that is still there to be seen.
// If ctx ends, the results are those so far.
func Shrink(ctx context.Context, c Comparison, findings []*diff.Finding) (shrunk []*diff.Finding, became map[string]string, err error) {
	var live *oracle.Live
	if slices.ContainsFunc(findings, func(f *diff.Finding) bool { return !f.Suite.Apart() }) {
		if live, err = c.Oracle.Locate(ctx); err != nil {
			return nil, nil, err
		}
	}
	triage := &fuzz.Triage{Fresh: c.fresh(live), Changed: func(*diff.Finding, string) error { return nil }}
	became = map[string]string{}
	for i := 0; i < len(findings) && err == nil && ctx.Err() == nil; i++ {
		var repeats bool
		if repeats, err = triage.Adopt(ctx, findings[i]); repeats {
			became[findings[i].ID] = ""
			_, err = triage.ShrinkNext(ctx)
		}
		if c.Progress != nil {
			c.Progress(i+1, len(findings))
		}
	}
	for id := range became {
		became[id] = triage.Became(id)
	}
	shrunk, _ = triage.Findings()
	return shrunk, became, errors.Join(err, ctx.Err())
}
