package gate

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/kafkaparity/kafkaparity/broker"
	"github.com/kafkaparity/kafkaparity/broker/check"
	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/internal/live"
)

// compareKafka runs the broker checks on the pinned release and on the candidate, and compares what each answered.
func (g *Gate) compareKafka(ctx context.Context, report *diff.Report, summary *diff.GateSummary) error {
	pinned, err := check.PinnedKafka()
	if err != nil {
		return err
	}
	if report.Oracle = check.Identity(pinned); pinned != g.Candidate.Kafka {
		summary.Bumps = []diff.Bump{{Name: "Kafka", Pin: pinned, Candidate: g.Candidate.Kafka}}
	}
	// The candidate goes first, since it is the likelier not to install.
	onCandidate, now := g.askKafka(ctx, g.Candidate.Kafka)
	if err := incomplete(onCandidate); err != nil {
		return fmt.Errorf("the candidate cannot be installed or run: %w", err)
	}
	onPin, before := g.askKafka(ctx, pinned)
	if err := incomplete(onPin); err != nil {
		return fmt.Errorf("the pin does not run: %w", err)
	}
	g.kafkaAnswers = now
	return g.weighKafka(ctx, report, summary, before, now, onPin, onCandidate)
}

func (g *Gate) askKafka(ctx context.Context, version string) (*diff.Report, check.Answers) {
	var answers check.Answers
	report := live.Check(ctx, live.Plan{
		Cluster: broker.Options{Kafka: version, Nodes: 3, Progress: g.Oracle.Log}, Ledger: g.Ledger, Replay: replayOn(version),
		Answered: func(given check.Answers) error { answers = given; return nil },
	})
	return report, answers
}

func replayOn(version string) func(*diff.Case) string {
	return func(c *diff.Case) string {
		return "parity broker check --kafka " + version + " --nodes 3 --case " + c.Name
	}
}

// weighKafka takes the capture for the control: it is an earlier run of the pin. ofGo are our client's own runs.
func (g *Gate) weighKafka(ctx context.Context, report *diff.Report, summary *diff.GateSummary, before, now check.Answers, ofGo ...*diff.Report) error {
	control, err := g.differences(ctx, before, check.Captured)
	if err == nil && len(control.Findings) > 0 {
		f := control.Findings[0]
		summary.Moved, err = []string{sidePin}, fmt.Errorf("in %s the pin gave %.100s, and once gave %.100s", f.Case.Name, f.Subject, f.Other)
	}
	if err != nil {
		return fmt.Errorf("the control failed, so no change could be laid to the candidate: %w", err)
	}
	changed, err := g.differences(ctx, now, before)
	if err != nil {
		return err
	}
	changed.Oracle, changed.Subject = report.Oracle, new(check.Identity(now.Kafka))
	changed.Subject.Name, summary.Control = diff.SideCandidate, control.Cases
	*report = *changed
	for _, run := range ofGo {
		absorb(report, &diff.Report{Findings: run.Findings})
	}
	if slices.ContainsFunc(report.Findings, func(f *diff.Finding) bool { return f.Side == "" }) {
		summary.Moved = append(summary.Moved, sideGo)
	}
	return nil
}

// differences reports where answers depart from those of earlier, as changes.
func (g *Gate) differences(ctx context.Context, answers check.Answers, earlier diff.Engine) (*diff.Report, error) {
	pipeline := diff.Pipeline{Apart: map[diff.Suite]diff.Engines{diff.Broker: {Subject: answers, Reference: earlier}}}
	verdicts, err := pipeline.Run(ctx, answers.Cases)
	tally := diff.Tally{Replay: replayOn(answers.Kafka), Detail: live.TableOf}
	for _, v := range verdicts {
		for i := range v.Unexplained {
			v.Unexplained[i].Side = diff.SideCandidate
		}
		tally.Add(v)
	}
	return tally.Report(), err
}

// updateKafka rewrites the capture of Kafka's answers, whose header is the pin.
func (g *Gate) updateKafka(ctx context.Context, r *diff.Report, root string) error {
	if len(changes(r)) < len(r.Findings) {
		return errors.New("our client must first agree with the others")
	}
	return g.regenerate(ctx, root, nil, func() error { return g.kafkaAnswers.Save(capturePath(root)) })
}
