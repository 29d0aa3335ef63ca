package job

import (
	"context"
	"fmt"
	"slices"

	"github.com/kafkaparity/kafkaparity/diff"
)

// Check compares the user's own events.
func Check(ctx context.Context, c Comparison, cases []*diff.Case) *diff.Report {
	const batchBytes, places = 1 << 20, 1000
	batch := max(batchBytes/slices.MaxFunc(cases, func(a, b *diff.Case) int { return a.Size() - b.Size() }).Size(), 1)
	s := c.begin("check", len(cases), places)
	opened, err := c.Oracle.OpenLive(ctx)
	if err != nil {
		return s.finish(err)
	}
	s.use(opened)
	if err := s.startSubject(ctx); err != nil {
		return s.finish(err)
	}
	var unanswered []string
	report := s.finish(s.compare(ctx, cases, batch, func(v diff.Verdict) {
		if steps := v.Reference.Steps; len(steps) > 0 && steps[0].At == "setup" && steps[0].Error != nil {
			unanswered = append(unanswered, fmt.Sprintf("%s was not compared, since the reference cannot load the schema: %s", v.Case.Name, steps[0].Error.Message))
			return
		}
		if s.tally.Add(v); v.Skipped != "" {
			unanswered = append(unanswered, fmt.Sprintf("the subject skipped %s: %s", v.Case.Name, v.Skipped))
		}
		if death := v.Reference.Death; death != "" {
			unanswered = append(unanswered, fmt.Sprintf("the reference %s on %s, so none of its records was compared", death, v.Case.Name))
		}
		// Agreeing on an error is parity, but the user may have given the wrong schema.
		failed := slices.DeleteFunc(slices.Clone(v.Subject.Steps), func(step diff.Step) bool { return step.Error == nil })
		if len(failed) > 0 && s.Subject == nil {
			s.notes = append(s.notes, fmt.Sprintf("reads that fail in Go in %s: %d, the first at %s with a %s; `parity decode` gives the causes",
				v.Case.Name, len(failed), failed[0].At, failed[0].Error.Name))
		}
	}))
	for _, reason := range unanswered {
		report.MarkIncomplete("%s", reason)
	}
	if report.Complete && report.Compared == 0 && len(report.Findings) == 0 {
		report.MarkIncomplete("no record was compared")
	}
	return report
}
