package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"al.essio.dev/pkg/shellescape"

	"github.com/kafkaparity/kafkaparity/diff"
)

// A target is a Fuzz function, in the package at dir under the root.
type target struct{ dir, name string }

var (
	fuzzFunction = regexp.MustCompile(`(?m)^func (Fuzz\w*)\(\w+ \*testing\.F\)`)
	executions   = regexp.MustCompile(`execs: (\d+)`)
	failingInput = regexp.MustCompile(`Failing input written to (\S+)`)
	failedTarget = regexp.MustCompile(`(?s)(?:\s*--- FAIL: Fuzz[^\n]*)+\n(.*)`)
	storedCase   = regexp.MustCompile(`replay +parity run --case .*?([\w-]+\.json)`)
)

// targets finds the module's fuzz targets without compiling every test.
func (n *night) targets(ctx context.Context) (all []target, err error) {
	list := exec.CommandContext(ctx, "go", "list", "-f",
		`{{$dir := slice .Dir (len .Module.Dir)}}{{range .TestGoFiles}}.{{$dir}}/{{println .}}{{end}}{{range .XTestGoFiles}}.{{$dir}}/{{println .}}{{end}}`, "./...")
	list.Dir, list.Stderr = n.root, os.Stderr
	files, err := list.Output()
	if err != nil {
		return nil, fmt.Errorf("listing the tests: %w", cmp.Or(context.Cause(ctx), err))
	}
	for file := range strings.Lines(string(files)) {
		file = strings.TrimSpace(file)
		text, err := os.ReadFile(filepath.Join(n.root, file))
		if err != nil {
			return nil, err
		}
		for _, match := range fuzzFunction.FindAllSubmatch(text, -1) {
			all = append(all, target{filepath.Dir(file), string(match[1])})
		}
	}
	if len(all) == 0 {
		return nil, errors.New("there is no fuzz target")
	}
	return all, nil
}

// shortestSpan lets a target get past its seeds.
const shortestSpan = 5 * time.Second

// fuzzNatively shares its part of the time that is left among this shard's targets.
func (n *night) fuzzNatively(ctx context.Context) {
	targets, err := n.targets(ctx)
	if err != nil {
		n.fail(nativeStage, err)
	}
	targets = slices.DeleteFunc(targets, func(target) bool { return !n.mine() })
	// From a cold cache, instrumenting takes minutes, which must not come out of one target's time.
	for _, t := range slices.CompactFunc(slices.Clone(targets), func(a, b target) bool { return a.dir == b.dir }) {
		build := exec.CommandContext(ctx, "go", slices.Concat([]string{"test", "./" + t.dir, "-c", "-o", os.DevNull, "-fuzz", "."}, n.goTestFlags)...)
		build.Dir = n.root
		_ = build.Run() // fuzzing meets the same failure, and reports it
	}
	share := time.Until(n.deadline) - windingUp
	if n.runs(campaignStage) {
		share /= 3
	}
	until := time.Now().Add(share)
	for i, t := range targets {
		name := strings.ReplaceAll(filepath.Join(t.dir, t.name), string(filepath.Separator), "-")
		span := max(time.Until(until)/time.Duration(len(targets)-i), shortestSpan).Round(time.Second)
		if err := n.fuzzTarget(ctx, t, name, span); err != nil {
			n.fail(name, err)
		}
	}
}

func (n *night) fuzzTarget(ctx context.Context, t target, name string, span time.Duration) error {
	cache, err := filepath.Abs(filepath.Join(n.kept, "native", t.dir))
	if err != nil {
		return err
	}
	test := exec.CommandContext(ctx, "go", slices.Concat([]string{"test", "./" + t.dir}, n.goTestFlags,
		[]string{"-run", "^$", "-fuzz", "^" + t.name + "$", "-fuzztime", span.String(), "-args", "-test.fuzzcachedir=" + cache})...)
	if test.Dir = n.root; n.reference != "" {
		reference, err := filepath.Abs(n.reference)
		if err != nil {
			return err
		}
		test.Env = append(test.Environ(), "KAFKAPARITY_REFERENCE="+reference)
	}
	started := time.Now()
	output, failure := n.execute(ctx, name, test)
	part := diff.Part{Command: "go test -fuzz " + t.name + " ./" + t.dir, Seconds: time.Since(started).Round(time.Millisecond).Seconds()}
	if counts := executions.FindAllStringSubmatch(output, -1); counts != nil {
		part.Cases, _ = strconv.Atoi(counts[len(counts)-1][1])
	}
	r := bare(part)
	switch {
	case failedTarget.MatchString(output):
		if r.Findings, err = n.findingsOf(ctx, t, name, output); err != nil {
			return err
		}
		r.Parts[0].Findings = 1
	case failure != nil:
		return fmt.Errorf("it did not fuzz to the end (%w)\n%s", cmp.Or(context.Cause(ctx), failure), tail(output))
	case part.Cases == 0:
		return fmt.Errorf("it tried no input of its own in %s\n%s", span, tail(output))
	}
	n.reports = append(n.reports, r)
	return nil
}

// findingsOf moves what a failed target wrote out of the checkout. A stored case is
// run again, and gives its own report. Any other failure becomes a finding here.
func (n *night) findingsOf(ctx context.Context, t target, name, output string) ([]*diff.Finding, error) {
	take := func(path string) (string, error) {
		from, to := filepath.Join(n.root, t.dir, path), filepath.Join(n.stepDir(name), filepath.Base(path))
		text, err := os.ReadFile(from)
		if err == nil {
			err = os.WriteFile(to, text, 0o644)
		}
		if err != nil {
			return "", err
		}
		return to, os.Remove(from)
	}
	f := &diff.Finding{ID: "native-" + name, Suite: nativeStage, Count: 1}
	f.Replay = shellescape.QuoteCommand([]string{"go", "test", "./" + t.dir, "-run", "^" + t.name + "$"})
	if match := failingInput.FindStringSubmatch(output); match != nil {
		saved, err := take(match[1])
		if err != nil {
			return nil, err
		}
		home := filepath.Join(t.dir, filepath.Dir(match[1]))
		f.Replay = fmt.Sprintf("mkdir -p %s && cp %s %[1]s && %[3]s", shellescape.Quote(home), shellescape.Quote(saved), f.Replay)
	}
	if match := storedCase.FindStringSubmatch(output); match != nil {
		saved, err := take(filepath.Join("testdata", "findings", match[1]))
		if err != nil {
			return nil, err
		}
		if r := n.step(ctx, name+"-case", n.withReference("run", "--case", saved)...); r != nil && len(r.Findings) > 0 {
			return nil, nil
		}
	}
	// The target's own check is the judge.
	said := diff.Excerpt(failedTarget.FindStringSubmatch(output)[1], 0, 4000)
	f.Path, f.Kind, f.Against, f.Subject, f.Other = t.name, diff.KindDeath, diff.AgainstJudge, diff.Text(strings.Join(strings.Fields(said), " ")), "no failure"
	f.Sides = []diff.Side{{Engine: "go test", Marked: diff.Text(strings.ReplaceAll(said, "\t", "    "))}}
	return []*diff.Finding{f}, nil
}
