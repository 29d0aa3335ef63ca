package worker_test

import (
	"context"
	"encoding/base64"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/reference/node"
	"github.com/kafkaparity/kafkaparity/reference/pin/pintest"
	"github.com/kafkaparity/kafkaparity/reference/worker"
)

// startFragile starts a reference in which three payloads each end Node in their own way.
func startFragile(t *testing.T, timeout time.Duration) *worker.Pool {
	t.Helper()
	dir := pintest.Patched(t, "@aws-lambda-powertools/kafka/lib/cjs/deserializer/json.js", "return plainText;", `
		if (plainText === 'crash') process.exit(1);
		while (plainText === 'spin') Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
		for (const kept = []; plainText === 'grow'; ) kept.push(new Array(1e5).fill(0));
		return plainText;`)
	pool, err := worker.Start(t.Context(), node.Program(dir), worker.Options{Workers: 1, HeapMB: 32, Timeout: timeout})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := pool.Close(); err != nil {
			t.Error(err)
		}
	})
	return pool
}

func reading(texts ...string) (cases []*diff.Case) {
	for _, text := range texts {
		event := `{"records":{"t-0":[{"value":"` + base64.StdEncoding.EncodeToString([]byte(text)) + `"}]}}`
		cases = append(cases, &diff.Case{Event: event, Value: diff.Field{Type: "json"}, Reads: []diff.Read{diff.ReadValue}})
	}
	return cases
}

func TestDeathFallsOnItsCaseAndTheOthersRun(t *testing.T) {
	t.Parallel()
	observations, err := startFragile(t, 5*time.Second).Observe(t.Context(), reading("1", "crash", "crash", "2", "grow", "3", "spin", "4"))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, o := range observations {
		if o.Death != "" {
			got = append(got, string(o.Death))
		} else {
			got = append(got, string(o.Steps[1].Value))
		}
	}
	if want := []string{"1", "crashed", "crashed", "2", "exhausted its heap", "3", "timed out", "4"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLongAnswersComeWholeBetweenShortOnes(t *testing.T) {
	t.Parallel()
	texts := []string{"1", `"` + strings.Repeat("long", 300_000) + `"`, "2"}
	observations, err := startFragile(t, time.Minute).Observe(t.Context(), reading(texts...))
	if err != nil {
		t.Fatal(err)
	}
	for i, o := range observations {
		if len(o.Steps) != 2 || string(o.Steps[1].Value) != texts[i] {
			t.Errorf("case %d gave %.100v", i, o)
		}
	}
}

func TestAWorkerThatKeepsHangingIsGivenUp(t *testing.T) {
	t.Parallel()
	_, err := startFragile(t, 3*time.Second).Observe(t.Context(), reading(slices.Repeat([]string{"spin"}, 100)...))
	if err == nil || !strings.Contains(err.Error(), "keeps hanging") {
		t.Errorf("got %v", err)
	}
}

func TestCancellingEndsABusyWorker(t *testing.T) {
	t.Parallel()
	pool := startFragile(t, time.Hour)
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	if _, err := pool.Observe(ctx, reading("spin")); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
	if observations, err := pool.Observe(t.Context(), reading("1")); err != nil || observations[0].Steps[1].Value != "1" {
		t.Errorf("afterwards: %v, %v", observations, err)
	}
}

// startScript starts a shell that greets, answers the trivial case, and goes on with rest.
func startScript(t *testing.T, rest string) *worker.Pool {
	t.Helper()
	script := `echo '{"protocol":1,"name":"sh"}'; read -r line; echo '{}'; read -r line; ` + rest
	program := worker.Program{Name: "sh", Path: "sh", Args: func(int) []string { return []string{"-c", script} }}
	pool, err := worker.Start(t.Context(), program, worker.Options{Workers: 1, Timeout: 2 * time.Second})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = pool.Close() })
	return pool
}

func TestAHangBehindAWrapperTimesOut(t *testing.T) {
	t.Parallel()
	started := time.Now()
	seen, err := startScript(t, "sleep 60; true").Observe(t.Context(), reading("1"))
	if took := time.Since(started); err != nil || seen[0].Death != diff.TimedOut || took > 30*time.Second {
		t.Errorf("got %v, %v after %v", seen, err, took)
	}
}

func TestStrayOutputIsWithheldFromAReport(t *testing.T) {
	t.Parallel()
	_, err := startScript(t, "echo 'got » secret'").Observe(t.Context(), reading("1"))
	var report diff.Report
	report.MarkIncomplete("%v", err)
	saved := report.WithoutPayloads().Incomplete[0]
	if !strings.Contains(report.Incomplete[0], "secret") || strings.Contains(saved, "secret") || !strings.Contains(saved, "not an observation") {
		t.Errorf("shown as %q, and saved as %q", report.Incomplete[0], saved)
	}
}
