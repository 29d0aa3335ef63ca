package job

import (
	"context"
	"fmt"
	"slices"

	"github.com/kafkaparity/kafkaparity/diff"
)

const checkBatchBytes = 1 << 20

// Check compares the user's own events.
func Check(ctx context.Context, c Comparison, cases []*diff.Case) *diff.Report {
	batch := max(checkBatchBytes/slices.MaxFunc(cases, func(a, b *diff.Case) int { return a.Size() - b.Size() }).Size(), 1)
	return checkEach(ctx, c, len(cases), func() (some []*diff.Case, _ error) {
		some, cases = cases[:min(batch, len(cases))], cases[min(batch, len(cases)):]
		return some, nil
	})
}

// checkEach compares the batches that next gives, until it gives none. total is about how many cases that is.
func checkEach(ctx context.Context, c Comparison, total int, next func() ([]*diff.Case, error)) *diff.Report {
	const places = 1000
	s := c.begin("check", total, places)
	opened, err := c.Oracle.OpenLive(ctx)
	if err != nil {
		return s.finish(err)
	}
	s.use(opened)
	if err := s.startSubject(ctx); err != nil {
		return s.finish(err)
	}
	var unanswered, failing []string
	each := func(v diff.Verdict) {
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
			failing = append(failing, fmt.Sprintf("reads that fail in Go in %s: %d, the first at %s with a %s; `parity decode` gives the causes",
				v.Case.Name, len(failed), failed[0].At, failed[0].Error.Name))
		}
	}
	for more := true; more && err == nil; {
		var cases []*diff.Case
		if cases, err = next(); len(cases) > 0 {
			s.total = max(s.total, s.done+len(cases))
			err = s.compare(ctx, cases, len(cases), each)
		}
		more = len(cases) > 0
	}
	s.notes = append(s.notes, firstFew(failing)...)
	report := s.finish(err)
	for _, reason := range firstFew(unanswered) {
		report.MarkIncomplete("%s", reason)
	}
	if report.Complete && report.Compared == 0 && len(report.Findings) == 0 {
		report.MarkIncomplete("no record was compared")
	}
	return report
}

// firstFew keeps what goes wrong with every event from filling the report.
func firstFew(lines []string) []string {
	const few = 10
	if len(lines) <= few {
		return lines
	}
	return append(lines[:few:few], fmt.Sprintf("and %d more like those", len(lines)-few))
}
