package gate

import (
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/kafkaparity/kafkaparity/broker/check"
	"github.com/kafkaparity/kafkaparity/diff"
)

func TestKafkaChangesAreLaidToTheSideThatMoved(t *testing.T) {
	t.Parallel()
	pinned := check.Answers{Kafka: "1.0.0", Cases: check.Cases()}
	var err error
	if pinned.Observations, err = check.Captured.Observe(t.Context(), pinned.Cases); err != nil {
		t.Fatal(err)
	}
	moved := check.Answers{Kafka: "2.0.0", Cases: pinned.Cases, Observations: slices.Clone(pinned.Observations)}
	last := slices.IndexFunc(moved.Cases, func(c *diff.Case) bool { return c.Name == "broker/time/last" })
	moved.Observations[last] = diff.Observation{Steps: []diff.Step{{At: "offset", Value: "99"}}}
	ours := &diff.Report{Findings: []*diff.Finding{{ID: "broker-ours", Suite: diff.Broker, Case: moved.Cases[last]}}}

	for _, row := range []struct {
		reason      string
		before, now check.Answers
		ofGo        []*diff.Report
		exit        int
		sides, says string
	}{
		{"the same answers", pinned, pinned, nil, diff.ExitClean, "", "the candidate did not move"},
		{"one answer changed", pinned, moved, nil, diff.ExitFindings, "candidate", "--kafka 2.0.0 --nodes 3 --case broker/time/last"},
		{"the pin left its capture", moved, moved, nil, diff.ExitIncomplete, "pin", "the control failed"},
		{"our client differs", pinned, pinned, []*diff.Report{ours}, diff.ExitFindings, "go", "Go moved"},
	} {
		g := &Gate{Candidate: &Candidate{Kafka: row.now.Kafka}}
		g.Oracle.Log = io.Discard
		report := g.report(t.Context(), func(report *diff.Report, summary *diff.GateSummary) error {
			return g.weighKafka(t.Context(), report, summary, row.before, row.now, row.ofGo...)
		})
		var text strings.Builder
		if err := WriteText(&text, report); err != nil {
			t.Fatal(err)
		}
		if report.ExitCode() != row.exit || strings.Join(report.Gate.Moved, ",") != row.sides || !strings.Contains(text.String(), row.says) {
			t.Errorf("%s: exit %d, %v moved:\n%s", row.reason, report.ExitCode(), report.Gate.Moved, &text)
		}
	}
}
