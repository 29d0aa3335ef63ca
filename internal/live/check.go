// Package live does what `parity broker check` and `parity broker up` do, apart from their flags and printing.
package live

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/kafkaparity/kafkaparity/broker"
	"github.com/kafkaparity/kafkaparity/broker/check"
	"github.com/kafkaparity/kafkaparity/broker/scenario"
	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/impl/client"
)

// A Plan says which checks to run, and where. The zero value is all of them, on kfake.
type Plan struct {
	// Cluster is started, with every listener, unless Brokers names the user's own.
	Cluster broker.Options
	Brokers *client.Config
	// Writable lets the checks make topics and groups on the user's cluster.
	Writable bool
	// Only, if set, names a check or a table.
	Only string
	// Faults is how many fault scenarios follow the checks.
	Faults int
	Seed   uint64
	// Capture, if set, is the file to which Kafka's answers are written.
	Capture string
	// Answered, if set, gets Kafka's answers, which are then not held to those that were captured.
	Answered func(check.Answers) error
	Ledger   diff.Ledger
	// Replay returns the command that runs a case again.
	Replay func(*diff.Case) string
}

// Cases returns the checks and the scenarios, or an error if the plan makes no sense.
func (p Plan) Cases() (checks, scenarios []*diff.Case, err error) {
	const mostFaults = 1_000_000
	apache, whole := p.Cluster.Kafka != "", p.Cluster.Nodes == 3
	switch {
	case p.Faults < 0 || p.Faults > mostFaults:
		return nil, nil, fmt.Errorf("--faults is a count from 0 to %d", mostFaults)
	case p.Faults > 0 && (p.Brokers != nil || apache && !whole):
		return nil, nil, errors.New("--faults kills brokers: it needs kfake, or --kafka with --nodes 3")
	case p.Capture != "" && (!apache || !whole || p.Only != ""):
		return nil, nil, errors.New("--capture needs every check, and so --kafka with --nodes 3")
	}
	prefix := string(diff.Broker) + "/"
	only := prefix + strings.Trim(strings.TrimPrefix(strings.ToLower(strings.TrimSpace(p.Only)), prefix), "/") + "/"
	unwanted := func(c *diff.Case) bool { return p.Only != "" && !strings.HasPrefix(strings.ToLower(c.Name)+"/", only) }
	checks, scenarios = slices.DeleteFunc(check.Cases(), unwanted), slices.DeleteFunc(scenario.Cases(p.Seed, p.Faults, apache), unwanted)
	if len(checks)+len(scenarios) == 0 {
		return nil, nil, fmt.Errorf("no check or table is named %q: --list shows them, and scenarios need --faults", p.Only)
	}
	return checks, scenarios, p.Cluster.Check()
}

// A run is a plan under way.
type run struct {
	Plan
	cluster       *broker.Cluster
	tally         diff.Tally
	notes, lacked []string
}

// Check carries out a plan. Whatever stops it, a broker that will not start included, makes the report incomplete.
func Check(ctx context.Context, p Plan) *diff.Report {
	const examples = 3
	started := time.Now()
	if p.Replay == nil {
		p.Replay = func(c *diff.Case) string { return "parity broker check --case " + c.Name }
	}
	r := &run{Plan: p, tally: diff.Tally{Ledger: p.Ledger, Places: examples, Replay: p.Replay, Detail: TableOf}}
	if p.Capture != "" {
		r.Answered = r.capture
	}
	err := r.all(ctx)
	report := r.tally.Report()
	report.Command, report.Oracle, report.Notes = "broker check", r.identity(), r.notes
	for _, reason := range r.lacked {
		report.MarkIncomplete("%s", reason)
	}
	switch {
	case err != nil && ctx.Err() == nil:
		report.MarkIncomplete("%v", err)
	case err != nil:
		report.MarkIncomplete("interrupted after %d cases", report.Cases)
	case report.Cases == 0:
		report.MarkIncomplete("nothing was compared")
	}
	report.Seconds = time.Since(started).Round(time.Millisecond).Seconds()
	return report
}

// TableOf keeps findings in different tables apart, though their steps have the same name.
func TableOf(c *diff.Case, _ diff.Difference) string {
	return c.Name[:strings.LastIndex(c.Name, "/")]
}

func (r *run) identity() diff.Identity {
	switch {
	case r.Brokers != nil:
		return diff.Identity{Name: "franz-go on " + strings.Join(r.Brokers.Brokers, ",")}
	case r.Cluster.Kafka != "":
		return diff.Identity{Name: "franz-go and the Java client", Packages: map[string]string{"Kafka": r.Cluster.Kafka}}
	}
	return diff.Identity{Name: "franz-go on kfake"}
}

func (r *run) all(ctx context.Context) (err error) {
	checks, scenarios, err := r.Cases()
	if err != nil {
		return err
	}
	if r.Brokers == nil {
		r.Cluster.Listeners = broker.Listeners()
		if r.cluster, err = broker.Start(ctx, r.Cluster); err != nil {
			return err
		}
		var stop context.CancelCauseFunc
		ctx, stop = context.WithCancelCause(ctx)
		go func() {
			select {
			case death := <-r.cluster.Failed():
				stop(death)
			case <-ctx.Done():
			}
		}()
		defer func() {
			if ctx.Err() != nil {
				err = context.Cause(ctx)
			}
			stop(nil)
			err = errors.Join(err, r.cluster.Close())
		}()
	}
	if err := r.checks(ctx, checks); err != nil {
		return err
	}
	return r.scenarios(ctx, scenarios)
}

func (r *run) compare(ctx context.Context, engines diff.Engines, cases []*diff.Case) ([]diff.Verdict, error) {
	return (&diff.Pipeline{Apart: map[diff.Suite]diff.Engines{diff.Broker: engines}, Ledger: r.Ledger}).Run(ctx, cases)
}

func (r *run) checks(ctx context.Context, cases []*diff.Case) (err error) {
	if len(cases) == 0 {
		return nil
	}
	var bench *check.Bench
	if r.cluster != nil {
		bench, err = check.OnCluster(ctx, r.cluster)
	} else {
		bench, err = check.OnBrokers(ctx, *r.Brokers, r.Writable)
	}
	if err != nil {
		return err
	}
	defer func() {
		// A cluster that was started is about to go anyway.
		if left := bench.Close(ctx); left != nil && r.cluster == nil {
			r.lacked = append(r.lacked, left.Error())
		}
	}()
	cases, skipped := bench.Runnable(cases)
	for _, reason := range slices.Sorted(maps.Keys(skipped)) {
		r.notes = append(r.notes, fmt.Sprintf("checks that %s, and did not run: %d", reason, skipped[reason]))
	}
	engines := bench.Engines()
	verdicts, err := r.compare(ctx, engines, cases)
	if err == nil && r.Cluster.Kafka != "" && r.Answered == nil {
		err = r.holdToCapture(ctx, engines.Oracle, cases, verdicts)
	}
	if err != nil {
		return err
	}
	r.count(bench, engines.Oracle, verdicts)
	if r.Answered == nil {
		return nil
	}
	return r.Answered(check.AnswersIn(r.Cluster.Kafka, verdicts))
}

func (r *run) capture(answers check.Answers) error {
	if report := r.tally.Report(); report.ExitCode() != diff.ExitClean || report.Cases < len(check.Cases()) {
		return errors.New("nothing was captured: every check must run, and the clients must agree")
	}
	return answers.Save(r.Capture)
}

// holdToCapture shows where a release of Kafka has changed, though all its clients agree, and where the capture is stale.
func (r *run) holdToCapture(ctx context.Context, oracle string, cases []*diff.Case, verdicts []diff.Verdict) error {
	again, err := r.compare(ctx, diff.Engines{Oracle: oracle, Judge: check.Captured, Subject: check.EngineFunc(
		func(context.Context, []*diff.Case) (seen []diff.Observation, _ error) {
			for _, v := range verdicts {
				seen = append(seen, v.Subject)
			}
			return seen, nil
		})}, cases)
	for i, v := range again {
		if len(verdicts[i].Unexplained) == 0 && len(v.Unexplained)+len(v.Explained) > 0 {
			verdicts[i].Judge, verdicts[i].Unexplained = v.Judge, v.Unexplained
			verdicts[i].Explained = append(verdicts[i].Explained, v.Explained...)
		}
	}
	return err
}

func (r *run) count(bench *check.Bench, oracle string, verdicts []diff.Verdict) {
	const shown = 3
	unstaged := 0
	for _, v := range verdicts {
		witnessed := slices.IndexFunc(r.Ledger, func(e *diff.Entry) bool {
			return r.cluster != nil && e.Witness.Suite == diff.Broker && e.Witness.Input() == v.Case.Input() && e.AppliesTo(oracle)
		})
		switch err := bench.Unstaged(v.Case); {
		case err != nil:
			if unstaged++; unstaged <= shown {
				r.lacked = append(r.lacked, fmt.Sprintf("%s could not be set up: %v", v.Case.Name, err))
			}
		case witnessed >= 0:
			r.tally.AddWitness(r.Ledger[witnessed], v)
		default:
			r.tally.Add(v)
		}
	}
	if unstaged > shown {
		r.lacked = append(r.lacked, fmt.Sprintf("nor could %d more checks", unstaged-shown))
	}
}

func (r *run) scenarios(ctx context.Context, cases []*diff.Case) error {
	if len(cases) == 0 {
		return nil
	}
	engine := new(scenario.Engine)
	if r.Cluster.Kafka != "" {
		engine.Cluster = r.cluster
	}
	for some := range slices.Chunk(cases, scenario.Batch) {
		verdicts, err := r.compare(ctx, diff.Engines{Subject: engine}, some)
		if err != nil {
			return err
		}
		for _, v := range verdicts {
			r.tally.Add(v)
		}
	}
	summary, err := engine.Summary()
	r.notes = append(r.notes, summary)
	return err
}
