package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"al.essio.dev/pkg/shellescape"

	brokercheck "github.com/kafkaparity/kafkaparity/broker/check"
	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/internal/report"
)

// windingUp is how long a step may take to end: a campaign shrinks for 15 s, and brokers have to stop.
const windingUp = 20 * time.Second

// A check is a parity command that takes as long as it takes.
type check struct {
	stage, name string
	args        []string
}

func (n *night) checks(kafka string) []check {
	seed := strconv.FormatUint(n.seed, 10)
	return []check{
		{corpusStage, "corpus-node", n.withReference("run", "--oracle", "node")},
		{corpusStage, "corpus-goja", n.withReference("run", "--oracle", "goja")},
		{liveStage, "kafka-" + kafka, []string{"broker", "check", "--kafka", kafka, "--nodes", "3", "--faults", "20", "--seed", seed}},
		{liveStage, "kafka-4.4.0", []string{"broker", "check", "--kafka", "4.4.0"}},
	}
}

func (n *night) withReference(args ...string) []string {
	if n.reference == "" {
		return args
	}
	return append(args, "--reference", n.reference)
}

// mine takes a turn, and reports whether it is this shard's.
func (n *night) mine() bool {
	n.turn++
	return (n.turn-1)%n.shards == n.shard
}

func (n *night) runs(stage string) bool { return !slices.Contains(n.skip, stage) }

func (n *night) stepDir(name string) string { return filepath.Join(n.out, "steps", name) }

// run fails only if it can leave no report. A step that fails makes the report incomplete.
func (n *night) run(ctx context.Context) (*diff.Report, error) {
	started := time.Now()
	n.deadline = started.Add(n.budget)
	ctx, cancel := context.WithDeadlineCause(ctx, n.deadline, errors.New("the time ran out"))
	defer cancel()
	if err := os.RemoveAll(n.stepDir("")); err != nil {
		return nil, err
	}
	kafka, err := brokercheck.PinnedKafka()
	if err != nil {
		return nil, err
	}
	for _, c := range n.checks(kafka) {
		if n.mine() && n.runs(c.stage) {
			n.step(ctx, c.name, c.args...)
		}
	}
	if n.runs(nativeStage) {
		n.fuzzNatively(ctx)
	}
	shard := fmt.Sprintf("%d/%d", n.shard+1, n.shards)
	if left := time.Until(n.deadline); n.runs(campaignStage) {
		span := max(left-windingUp, left/2, time.Second).Round(time.Second)
		n.step(ctx, campaignStage, n.withReference("fuzz", "--oracle", "node", "--time", span.String(),
			"--seed", strconv.FormatUint(n.seed, 10), "--shard", shard, "--corpus", n.kept)...)
	}

	seconds := time.Since(started).Round(time.Millisecond).Seconds()
	own := bare(diff.Part{Command: "nightly", Seed: n.seed, Shard: shard, Seconds: seconds})
	if len(n.skip) > 0 {
		own.Notes = []string{"left out on request: " + strings.Join(n.skip, ", ")}
	}
	if len(n.reports) == 0 {
		own.MarkIncomplete("shard %s had nothing to run", shard)
	}
	merged, err := diff.Merge(append(n.reports, own)...)
	if err != nil {
		return nil, err
	}
	merged.Command, merged.Seconds = "nightly", seconds
	return merged, nil
}

// bare returns a report on a part that compared nothing itself.
func bare(part diff.Part) *diff.Report {
	none := diff.Identity{Name: "none"}
	part.Oracle, part.Complete = none, true
	return &diff.Report{Format: diff.ReportFormat, Command: part.Command, Oracle: none, Complete: true, Parts: []diff.Part{part}}
}

func (n *night) fail(name string, err error) {
	failed := bare(diff.Part{Command: name})
	failed.Parts[0].Complete = false
	failed.MarkIncomplete("%s: %v", name, err)
	n.reports = append(n.reports, failed)
}

// step runs a parity command, and takes in its report.
func (n *night) step(ctx context.Context, name string, args ...string) *diff.Report {
	output, failure := n.execute(ctx, name, exec.CommandContext(ctx, n.parity, append(args, "--out", n.stepDir(name))...))
	r, err := report.Load(n.stepDir(name))
	switch {
	case err != nil:
		n.fail(name, fmt.Errorf("it left no report (%w)\n%s", cmp.Or(context.Cause(ctx), failure, err), tail(output)))
		return nil
	case r.Complete && r.ExitCode() == diff.ExitClean && failure != nil:
		r.MarkIncomplete("%v\n%s", failure, tail(output))
	case !r.Complete && ctx.Err() != nil:
		r.MarkIncomplete("%v", context.Cause(ctx))
	}
	for i, reason := range r.Incomplete {
		r.Incomplete[i] = name + ": " + reason
	}
	n.reports = append(n.reports, r)
	return r
}

// execute logs a command's output in the step's folder. When time is up it
// interrupts the command, as Ctrl-C would, so that it can save and clean up.
func (n *night) execute(ctx context.Context, name string, command *exec.Cmd) (output string, err error) {
	if ctx.Err() != nil {
		return "", errors.New("it was not started")
	}
	log.Printf("%s, with %s left", name, time.Until(n.deadline).Round(time.Second))
	if err := os.MkdirAll(n.stepDir(name), 0o755); err != nil {
		return "", err
	}
	path := filepath.Join(n.stepDir(name), "log.txt")
	file, err := os.Create(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	fmt.Fprintln(file, "$", shellescape.QuoteCommand(command.Args))
	// `go test` passes no signal on, so its whole group gets it.
	command.Stdout, command.Stderr, command.SysProcAttr = file, file, &syscall.SysProcAttr{Setpgid: true}
	command.Cancel, command.WaitDelay = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGINT) }, windingUp
	failure := command.Run()
	text, err := os.ReadFile(path)
	_, output, _ = strings.Cut(string(text), "\n")
	return output, errors.Join(failure, err)
}

func tail(output string) string {
	const lines = 12
	all := strings.Split(strings.ReplaceAll(strings.TrimSpace(output), "\t", "    "), "\n")
	return diff.Excerpt(strings.Join(all[max(len(all)-lines, 0):], "\n"), 0, 2000)
}
