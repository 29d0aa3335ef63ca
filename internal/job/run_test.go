package job_test

import (
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/kafkaparity/kafkaparity/corpus"
	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/impl/quirk"
	"github.com/kafkaparity/kafkaparity/internal/job"
	"github.com/kafkaparity/kafkaparity/internal/oracle"
	"github.com/kafkaparity/kafkaparity/reference/pin/pintest"
)

const packageDir = "@aws-lambda-powertools/kafka/lib/cjs/"

func ledger(tb testing.TB) diff.Ledger {
	tb.Helper()
	l, err := corpus.Ledger()
	if err != nil {
		tb.Fatal(err)
	}
	return l
}

// comparison asks Node, on the pin or on the reference in a folder.
func comparison(tb testing.TB, reference string) job.Comparison {
	tb.Helper()
	return job.Comparison{
		Oracle: oracle.Choice{Name: oracle.Node, Reference: reference, Log: io.Discard}, Ledger: ledger(tb), FindingsDir: tb.TempDir(),
		Replay: func(c *diff.Case) string { return c.Name }, ReplayFile: func(path string) string { return path },
	}
}

func run(t *testing.T, choice oracle.Choice, quirks quirk.Set, only string) *diff.Report {
	t.Helper()
	c := comparison(t, choice.Reference)
	c.Oracle.Name, c.Quirks = choice.Name, quirks
	selected, err := job.Select(c.Ledger, diff.ConsumerSuites(), only)
	if err != nil {
		t.Fatal(err)
	}
	return job.Run(t.Context(), c, selected)
}

func render(report *diff.Report) string {
	var out strings.Builder
	_ = report.WriteText(&out, false)
	return out.String()
}

func TestCorpusOnNode(t *testing.T) {
	t.Parallel()
	report := run(t, oracle.Choice{Name: oracle.Node}, quirk.None, "")
	if report.ExitCode() != diff.ExitClean || report.Cases < 3000 || report.Compared < 3000 || report.Oracle.Name != "node" {
		t.Error(render(report))
	}
}

func TestAllQuirksLeaveOnlyLimitsAndBoundaries(t *testing.T) {
	t.Parallel()
	report := run(t, oracle.Choice{Name: oracle.Captured}, quirk.All, "")
	if report.ExitCode() != diff.ExitClean {
		t.Fatal(render(report))
	}
	for _, e := range report.Explained {
		for _, place := range e.Places {
			// Witnesses always run with no quirks.
			if e.Kind != diff.EntryLimit && e.Kind != diff.EntryBoundary && !strings.HasPrefix(place.Case, "ledger/") {
				t.Errorf("%s %s is needed for %s", e.Kind, e.ID, place.Case)
			}
		}
	}
}

// Each row changes the reference, so that Go is no longer at parity with it.
func TestRunFailsWhenTheReferenceMoves(t *testing.T) {
	t.Parallel()
	for _, row := range []struct {
		reason, file, old, replacement, only string
		exit                                 int
		kind                                 diff.Kind
		stale                                string
	}{
		{
			reason: "a wrong value", file: "avro-js/lib/utils.js", old: "readFloatLE(pos)", replacement: "readFloatBE(pos)",
			only: "avro/scalars", exit: diff.ExitFindings, kind: diff.KindValue,
		},
		{
			reason: "a wrong key order", file: "protobufjs/src/util.js", old: "a.id - b.id", replacement: "b.id - a.id",
			only: "protobuf/damage", exit: diff.ExitFindings, kind: diff.KindOrder,
		},
		{
			reason: "one letter of the package's own error text", file: packageDir + "consumer.js", old: "Schema validation failed", replacement: "Schema validation Failed",
			only: "consumer/parser", exit: diff.ExitFindings, kind: diff.KindErrorMessage,
		},
		{
			reason: "a diagnostic that is no longer logged", file: packageDir + "deserializer/json.js", old: "console.error(", replacement: "void (",
			only: "json/fallback", exit: diff.ExitFindings, kind: diff.KindLength,
		},
		{
			reason: "a fixed defect leaves its entry stale", file: packageDir + "deserializer/protobuf.js", old: "schemaMetadata.schemaId ===", replacement: "schemaMetadata?.schemaId ===",
			only: "ledger/protobuf-metadata-required", exit: diff.ExitFindings, kind: diff.KindRejects, stale: "protobuf-metadata-required",
		},
		{
			reason: "a case that kills the oracle", file: packageDir + "deserializer/json.js", old: "return plainText;", replacement: "if (plainText === 'tru') process.exit(9); return plainText;",
			only: "json/fallback", exit: diff.ExitFindings, kind: diff.KindDeath,
		},
		{
			reason: "an oracle that dies on everything", file: packageDir + "consumer.js", old: "const consumerRecords = [];", replacement: "process.exit(9);",
			only: "json/fallback", exit: diff.ExitIncomplete,
		},
		{
			reason: "an oracle that dies now and then, whatever the case", file: packageDir + "consumer.js", old: "const consumerRecords = [];",
			replacement: "const consumerRecords = []; if ((globalThis.n = (globalThis.n ?? 0) + 1) > 100) process.exit(9);",
			only:        "json/fallback", exit: diff.ExitIncomplete,
		},
	} {
		t.Run(row.reason, func(t *testing.T) {
			t.Parallel()
			choice := oracle.Choice{Name: oracle.Auto, Reference: pintest.Patched(t, row.file, row.old, row.replacement)}
			report := run(t, choice, quirk.None, row.only)
			found := slices.ContainsFunc(report.Findings, func(f *diff.Finding) bool { return f.Kind == row.kind })
			if report.ExitCode() != row.exit || found != (row.kind != "") || strings.Join(report.Stale, ",") != row.stale {
				t.Errorf("want exit %d, a finding of kind %q and stale entry %q; got:\n%s", row.exit, row.kind, row.stale, render(report))
			}
		})
	}
}

func TestCaptureIsFresh(t *testing.T) {
	t.Parallel()
	captures, err := job.Record(t.Context(), oracle.Choice{Name: oracle.Node, Log: io.Discard}, ledger(t), diff.ConsumerSuites())
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range captures {
		if err := c.Verify(t.Context(), corpus.Captured()); err != nil {
			t.Errorf("the %s capture is stale: run `make generate`: %v", c.Suite, err)
		}
	}
}
