package gate_test

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kafkaparity/kafkaparity/corpus"
	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz"
	"github.com/kafkaparity/kafkaparity/internal/gate"
	"github.com/kafkaparity/kafkaparity/internal/job"
	"github.com/kafkaparity/kafkaparity/internal/oracle"
	"github.com/kafkaparity/kafkaparity/reference/pin"
	"github.com/kafkaparity/kafkaparity/reference/pin/pintest"
)

const packageDir = pin.Package + "/lib/cjs/"

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// newGate runs one table, and a few generated cases of the cheapest suite. reference stands in for the pin if set.
func newGate(t *testing.T, reference, table string, candidates ...string) *gate.Gate {
	t.Helper()
	ledger, choice := must(corpus.Ledger()), oracle.Choice{Name: oracle.Node, Reference: reference, Log: io.Discard}
	selected := must(job.Select(ledger, diff.ConsumerSuites(), table))
	selected.Suites = []diff.Suite{diff.Consumer}
	return &gate.Gate{
		Oracle: choice, Ledger: ledger, FindingsDir: t.TempDir(),
		Replay: func(c *diff.Case) string { return c.Name }, ReplayFile: func(path string) string { return path },
		Candidate: must(gate.Parse(candidates, choice)), Corpus: selected, Campaign: &fuzz.Campaign{Seed: 1, Cases: 1},
	}
}

func render(r *diff.Report) string {
	var out strings.Builder
	_ = gate.WriteText(&out, r)
	return out.String()
}

func TestGateSaysWhatMoved(t *testing.T) {
	t.Parallel()
	type patch struct{ file, old, replacement string }
	float := patch{"avro-js/lib/utils.js", "readFloatLE(pos)", "readFloatBE(pos)"}
	chance := patch{packageDir + "deserializer/json.js", "return plainText;", "return plainText === 'tru' ? process.pid : plainText;"}
	for _, row := range []struct {
		reason, table  string
		pin, candidate patch
		exit, findings int
		moved, says    string
	}{
		{reason: "the pin against itself", table: "avro/scalars", says: "the candidate did not move"},
		{
			reason: "a fault that shows in two ways is told once", table: "avro/scalars", candidate: float,
			exit: diff.ExitFindings, findings: 1, moved: "candidate", says: "1 away from the judge",
		},
		{
			reason: "a mended defect", table: "ledger/protobuf-metadata-required",
			candidate: patch{packageDir + "deserializer/protobuf.js", "schemaMetadata.schemaId ===", "schemaMetadata?.schemaId ==="},
			exit:      diff.ExitFindings, findings: -1, moved: "candidate", says: "toward the judge\nledger entries that went stale: protobuf-metadata-required",
		},
		{
			reason: "Go differs from both alike", table: "avro/scalars", pin: float, candidate: float,
			exit: diff.ExitFindings, findings: 1, moved: "go", says: "the candidate did not move\nGo moved",
		},
		{
			reason: "a pin that answers by chance", table: "json/fallback", pin: chance,
			exit: diff.ExitIncomplete, moved: "pin", says: "the control failed",
		},
	} {
		t.Run(row.reason, func(t *testing.T) {
			t.Parallel()
			dir := func(p patch) string {
				if p.file == "" {
					return pintest.Dir(t)
				}
				return pintest.Patched(t, p.file, p.old, p.replacement)
			}
			r := newGate(t, dir(row.pin), row.table, dir(row.candidate)).Run(t.Context())
			if r.ExitCode() != row.exit || row.findings >= 0 && len(r.Findings) != row.findings || strings.Join(r.Gate.Moved, ",") != row.moved || !strings.Contains(render(r), row.says) {
				t.Errorf("want exit %d, %d findings, %q moved and %q; got %v moved and:\n%s", row.exit, row.findings, row.moved, row.says, r.Gate.Moved, render(r))
			}
		})
	}
}

func TestTarballIsInstalledWithoutItsScripts(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	marker, file := filepath.Join(dir, "ran"), filepath.Join(dir, "avro-js.tgz")
	source := pintest.Patched(t, "avro-js/package.json", `"scripts": {`, `"scripts": {"postinstall": "touch `+marker+`",`)
	if output, err := exec.CommandContext(t.Context(), "tar", "-czf", file, "-C", filepath.Join(source, "node_modules"), "avro-js").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	current := oracle.Choice{Log: io.Discard}
	installed, err := must(gate.Parse([]string{file}, current)).Install(t.Context(), current)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = os.RemoveAll(installed.Reference), os.Remove(installed.Reference+".lock") })
	if manifest := must(os.ReadFile(filepath.Join(installed.Reference, "node_modules", "avro-js", "package.json"))); !strings.Contains(string(manifest), "postinstall") {
		t.Error("the registry's avro-js was installed, and not the tarball")
	}
	if _, err := os.Stat(marker); err == nil {
		t.Error("an install script ran")
	}
}

func TestUpdateMovesEverythingOrNothing(t *testing.T) {
	t.Parallel()
	g := newGate(t, "", "json/fallback", "avro-js@<="+pin.Versions()["avro-js"])
	r := g.Run(t.Context())
	if r.ExitCode() != diff.ExitClean {
		t.Fatal(render(r))
	}
	root := t.TempDir()
	files := []string{"reference/pin/package.json", "reference/pin/package-lock.json", "corpus/captured/json.jsonl", "PARITY.md"}
	write := func(name, text string) {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil || os.WriteFile(path, []byte(text), 0o644) != nil {
			t.Fatal("cannot write", path)
		}
	}
	untouched := func() []string {
		return slices.DeleteFunc(slices.Clone(files), func(name string) bool { return string(must(os.ReadFile(filepath.Join(root, name)))) != "old" })
	}
	for _, name := range files {
		write(name, "old")
	}
	const generate = "generate:\n\techo new > corpus/captured/json.jsonl\n\techo new > PARITY.md\n"
	write("Makefile", generate+"\tfalse\n")
	if err := g.UpdateCheckout(t.Context(), r, root); err == nil || len(untouched()) != len(files) {
		t.Errorf("a failed update gave %v, and left only %v as they were", err, untouched())
	}
	write("Makefile", generate)
	if err := g.UpdateCheckout(t.Context(), r, root); err != nil || len(untouched()) > 0 {
		t.Errorf("the update gave %v, and left %v as they were", err, untouched())
	}
	moved := must(pin.Read(filepath.Join(root, "reference", "pin")))
	if string(moved.Package) != string(pin.Builtin().Package) || strings.Contains(string(moved.Lock), `"resolved"`) {
		t.Errorf("want an exact version and no registry's address:\n%s%s", moved.Package, moved.Lock)
	}
}
