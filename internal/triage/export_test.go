package triage_test

import (
	"bytes"
	"io"
	"os/exec"
	"strings"
	"testing"

	"github.com/kafkaparity/kafkaparity/corpus"
	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/internal/job"
	"github.com/kafkaparity/kafkaparity/internal/oracle"
	"github.com/kafkaparity/kafkaparity/internal/triage"
	"github.com/kafkaparity/kafkaparity/reference/pin/pintest"
)

func TestExportedScriptsShowTheDefect(t *testing.T) {
	ledger, err := corpus.Ledger()
	if err != nil {
		t.Fatal(err)
	}
	c := job.Comparison{Oracle: oracle.Choice{Name: oracle.Node, Log: io.Discard}, Ledger: ledger}
	for id, shows := range map[string]string{
		"avro-long-float":       "expected: 9007199254740993n",
		"avro-lenient-wire":     "expected: an error\n  got:      R { i: 4294967296",
		"proto-key-dropped":     "__proto__",
		"confluent-index-guess": "expected: { id: 7 }\n  got:      {}",
		"protobuf-any-guess":    "WRONG",
		"headers-required":      "expected: []",
	} {
		t.Run(id, func(t *testing.T) {
			t.Parallel()
			var script bytes.Buffer
			if err := triage.Export(t.Context(), &script, c, &ledger.Find(id).Witness, "Text\u2028process.exit(0)\nstays text."); err != nil {
				t.Fatal(err)
			}
			node := exec.CommandContext(t.Context(), "node", "-")
			node.Dir, node.Stdin = pintest.Dir(t), &script
			if output, _ := node.CombinedOutput(); node.ProcessState.ExitCode() != 1 || !strings.Contains(string(output), shows) {
				t.Errorf("want exit 1 and %q; got %v and:\n%s", shows, node.ProcessState, output)
			}
		})
	}
	sound := &diff.Case{Suite: diff.Consumer, Event: `{"records":{"t-0":[{"value":"YQ==","headers":[]}]}}`}
	if err := triage.Export(t.Context(), io.Discard, c, sound, ""); err == nil {
		t.Error("a case with no defect was exported")
	}
}
