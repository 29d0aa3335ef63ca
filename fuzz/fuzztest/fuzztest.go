// Package fuzztest compares Go with the reference under `go test -fuzz`.
//
// A target for your own schema is one call:
//
//	func FuzzOrders(f *testing.F) {
//		fuzztest.Values(f, "avro:testdata/order.avsc")
//	}
//
// The reference runs on Node, or on goja if there is no Node or if
// KAFKAPARITY_ORACLE is goja. It is installed if it is missing, and
// KAFKAPARITY_REFERENCE can name a folder whose node_modules to use instead. A
// target that cannot have an oracle fails.
package fuzztest

import (
	"context"
	"fmt"
	"hash/fnv"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"al.essio.dev/pkg/shellescape"

	"github.com/kafkaparity/kafkaparity/corpus"
	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz"
	"github.com/kafkaparity/kafkaparity/fuzz/gen"
	"github.com/kafkaparity/kafkaparity/fuzz/shape"
	"github.com/kafkaparity/kafkaparity/impl/codec/frame"
	"github.com/kafkaparity/kafkaparity/internal/input"
	"github.com/kafkaparity/kafkaparity/internal/oracle"
)

// Values fuzzes record values. spec is as for `parity check --value`: text, json,
// avro:FILE.avsc or protobuf:FILE.proto:pkg.Message. Payloads are generated from
// the schema; seeds can add real ones.
func Values(f *testing.F, spec string, seeds ...[]byte) {
	f.Helper()
	field, err := input.Field(spec, frame.None)
	if err == nil {
		err = input.CheckSchema(field)
	}
	if err != nil {
		f.Fatalf("%s: %v", spec, err)
	}
	for _, seed := range seeds {
		f.Add(seed)
	}
	for i := range uint64(16) {
		f.Add(gen.Payload(gen.FromSeed(0, i), field))
	}
	checker := New(f)
	f.Fuzz(func(t *testing.T, data []byte) { checker.Check(t, Around(field, data)...) })
}

// Around returns the cases that a fuzzer's bytes stand for under field: the bytes
// as a payload, the payloads that they give as a generator's choices, and more
// that they seed, since a round trip for many costs little more than for one.
func Around(field diff.Field, data []byte) []*diff.Case {
	raw := gen.ValueCase(field)
	raw.Event = shape.Event(gen.Record(shape.Quote(data), "{}"))
	return []*diff.Case{raw, gen.Records(gen.FromBytes(data), field, 2, gen.Limits), gen.Records(Seeded(data), field, 12, gen.Limits)}
}

// Seeded returns a source of choices that depends on all of data, and never runs out.
func Seeded(data []byte) *gen.Source {
	h := fnv.New64a()
	h.Write(data)
	return gen.FromSeed(h.Sum64(), 0)
}

var findingsDir = filepath.Join("testdata", "findings")

// A Checker fails tests on divergences that the ledger does not explain.
type Checker struct {
	pipeline *diff.Pipeline
	triage   *fuzz.Triage
	// overruled is set if Node has the last word on what goja shows.
	overruled bool
}

// New starts the reference, which runs until the test ends.
func New(tb testing.TB) *Checker {
	tb.Helper()
	ledger, err := corpus.Ledger()
	if err != nil {
		tb.Fatal(err)
	}
	live, err := locate(tb.Context())
	if err != nil {
		tb.Fatalf("there is no oracle to compare with: %v", err)
	}
	pipeline, end, err := fuzz.Search(tb.Context(), live.Hurried(), 1, ledger, nil)
	if err != nil {
		tb.Fatalf("there is no oracle to compare with: %v", err)
	}
	tb.Cleanup(func() {
		if err := end(); err != nil {
			tb.Error(err)
		}
	})
	authority := live.Authority()
	return &Checker{pipeline: pipeline, overruled: authority != live, triage: &fuzz.Triage{
		Fresh: func(ctx context.Context) (*diff.Pipeline, func() error, error) {
			return fuzz.Search(ctx, authority, 1, ledger, nil)
		},
		Changed: func(*diff.Finding, string) error { return nil },
	}}
}

// NewApart returns a checker for a suite that has engines of its own.
func NewApart(tb testing.TB, suite diff.Suite, engines diff.Engines) *Checker {
	tb.Helper()
	ledger, err := corpus.Ledger()
	if err != nil {
		tb.Fatal(err)
	}
	pipeline := &diff.Pipeline{Apart: map[diff.Suite]diff.Engines{suite: engines}, Ledger: ledger}
	return &Checker{pipeline: pipeline, triage: &fuzz.Triage{
		Fresh: func(context.Context) (*diff.Pipeline, func() error, error) {
			return pipeline, func() error { return nil }, nil
		},
		Changed: func(*diff.Finding, string) error { return nil },
	}}
}

func locate(ctx context.Context) (*oracle.Live, error) {
	name := os.Getenv("KAFKAPARITY_ORACLE")
	if name == "" {
		name = string(oracle.Auto)
	}
	choice, err := oracle.Choose(name, os.Getenv("KAFKAPARITY_REFERENCE"), os.Stderr)
	if err != nil {
		return nil, err
	}
	choice.GojaWorker = buildGojaWorker
	return choice.Locate(ctx)
}

// buildGojaWorker keeps goja out of the test binary, where instrumenting it
// would cost nine tenths of the fuzzer's speed.
func buildGojaWorker(ctx context.Context) ([]string, error) {
	const worker = "github.com/kafkaparity/kafkaparity/reference/goja/gojaworker"
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	path := filepath.Join(cache, "kafkaparity", "gojaworker")
	if output, err := exec.CommandContext(ctx, "go", "build", "-o", path, worker).CombinedOutput(); err != nil {
		return nil, fmt.Errorf("go build %s: %w\n%s", worker, err, output)
	}
	return []string{path}, nil
}

// T is what [Checker.Check] needs of a *testing.T or a *rapid.T.
type T interface {
	Helper()
	Context() context.Context
	Fatal(args ...any)
}

// Check compares cases. A finding is shrunk and stored in testdata/findings, where
// it outlives any change to the generators.
func (c *Checker) Check(t T, cases ...*diff.Case) {
	t.Helper()
	verdicts, err := c.pipeline.Run(t.Context(), cases)
	if err != nil {
		t.Fatal(err)
	}
	for _, v := range verdicts {
		if len(v.Unexplained) == 0 {
			continue
		}
		found, err := c.smallest(t.Context(), v)
		switch {
		case err != nil:
			t.Fatal(err)
		case found != nil:
			t.Fatal(describe(found))
		case !c.overruled:
			t.Fatal(fuzz.Unrepeated(findingsDir, c.triage.FirstLike(v)))
		}
	}
}

func (c *Checker) smallest(ctx context.Context, v diff.Verdict) (*diff.Finding, error) {
	// The fuzzing engine takes an input that runs for ten seconds to have hung.
	shrinking, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	err := c.triage.Examine(ctx, v, 0)
	for more := true; more && err == nil && shrinking.Err() == nil; {
		more, err = c.triage.ShrinkNext(shrinking)
	}
	return c.triage.FindingOf(v), err
}

func describe(found *diff.Finding) string {
	dir, err := filepath.Abs(findingsDir)
	if err == nil {
		err = fuzz.SaveFinding(dir, found)
	}
	if err != nil {
		return fmt.Sprintf("\n%sThe case was not stored: %v", found, err)
	}
	path := shellescape.Quote(fuzz.FindingPath(dir, found.ID))
	found.Replay = "parity run --case " + path
	return fmt.Sprintf("\n%sIn a checkout of kafkaparity, this adds it to the corpus once it is fixed:\n    make adopt CASE=%s", found, path)
}
