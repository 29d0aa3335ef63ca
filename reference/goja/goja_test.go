package goja_test

import (
	"fmt"
	"io"
	"maps"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/kafkaparity/kafkaparity/corpus"
	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/reference/captured"
	"github.com/kafkaparity/kafkaparity/reference/goja"
	"github.com/kafkaparity/kafkaparity/reference/pin"
	"github.com/kafkaparity/kafkaparity/reference/worker"
)

const workerArgument = "serve-as-worker"

// TestMain lets the test binary be its own worker.
func TestMain(m *testing.M) {
	if len(os.Args) != 3 || os.Args[1] != workerArgument {
		os.Exit(m.Run())
	}
	heapMB, err := strconv.Atoi(os.Args[2])
	if err == nil {
		err = goja.Serve(".", heapMB, os.Stdin, os.Stdout)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "Error:", err)
		os.Exit(1)
	}
}

func installPin(t *testing.T) string {
	t.Helper()
	dir, err := pin.Install(t.Context(), func(dir string) { t.Log("installing the reference in", dir) })
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func startPool(t *testing.T, dir string) *worker.Pool {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	program := worker.Program{
		Name: "goja", Path: self, Dir: dir,
		Args: func(heapMB int) []string { return []string{workerArgument, strconv.Itoa(heapMB)} },
	}
	// A small heap fills quickly, and a long time-out keeps a busy machine from deciding a death.
	pool, err := worker.Start(t.Context(), program, worker.Options{Workers: 1, HeapMB: 64, Timeout: time.Minute})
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

func observe(t *testing.T, engine diff.Engine, cases ...*diff.Case) []diff.Observation {
	t.Helper()
	observations, err := engine.Observe(t.Context(), cases)
	if err != nil {
		t.Fatal(err)
	}
	return observations
}

// knownDifferences gives, for each case on which goja departs from Node, the
// path and kind of every difference.
var knownDifferences = map[string]string{
	// goja takes U+0085 for white space when it turns a string into a number: 4, where Node has NaN.
	"ledger/goja-next-line": "records[0].value(error) error-message",
}

func TestCorpusAgreesWithNode(t *testing.T) {
	pool := startPool(t, installPin(t))
	node, err := captured.Read(corpus.Captured(), diff.ConsumerSuites())
	if err != nil {
		t.Fatal(err)
	}
	ledger, err := corpus.Ledger()
	if err != nil {
		t.Fatal(err)
	}
	unseen := maps.Clone(knownDifferences)
	for _, suite := range diff.ConsumerSuites() {
		cases := corpus.Cases([]diff.Suite{suite})
		for _, entry := range ledger {
			if entry.Witness.Suite == suite {
				cases = append(cases, &entry.Witness)
			}
		}
		began := time.Now()
		ours := observe(t, pool, cases...)
		t.Logf("%s: %d cases, %.0f a second", suite, len(cases), float64(len(cases))/time.Since(began).Seconds())
		for i, theirs := range observe(t, node, cases...) {
			name := cases[i].Name
			delete(unseen, name)
			differences := compare(ours[i], theirs)
			if got, want := summarize(differences), knownDifferences[name]; got != want {
				t.Errorf("%s: the differences are %q, and knownDifferences has %q", name, got, want)
				for _, d := range differences {
					t.Logf("%s\n  goja: %.300s\n  Node: %.300s", d.Path, d.Subject, d.Other)
				}
			}
		}
	}
	for name := range unseen {
		t.Errorf("knownDifferences lists %s, which is not in the corpus", name)
	}
}

// compare goes both ways, because only the second side's wording is checked for
// being a runtime's, and either oracle can be that side.
func compare(goja, node diff.Observation) []diff.Difference {
	if goja.Death != "" && goja.Death == node.Death {
		return nil
	}
	if differences := diff.Compare(goja, node); len(differences) > 0 {
		return differences
	}
	differences := diff.Compare(node, goja)
	for i, d := range differences {
		differences[i].Subject, differences[i].Other = d.Other, d.Subject
	}
	return differences
}

func summarize(differences []diff.Difference) string {
	var parts []string
	for _, d := range differences {
		parts = append(parts, d.Path+" "+string(d.Kind))
	}
	return strings.Join(parts, ", ")
}

func TestGreeting(t *testing.T) {
	got := startPool(t, installPin(t)).Identity()
	if got.Name != "goja" || got.Node != "" || !maps.Equal(got.Packages, pin.Versions()) {
		t.Errorf("the identity is %+v, want goja with %v and no Node", got, pin.Versions())
	}
}

func TestServeNamesTheMissingPackage(t *testing.T) {
	err := goja.Serve(t.TempDir(), 64, strings.NewReader(""), io.Discard)
	if err == nil || !strings.Contains(err.Error(), pin.Package+" is not installed") {
		t.Errorf("got %v, want an error that names the package", err)
	}
}
