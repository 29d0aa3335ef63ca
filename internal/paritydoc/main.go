// Command paritydoc prints PARITY.md, from the ledger, the corpus and its captured output.
package main

import (
	"context"
	_ "embed"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"slices"
	"strings"
	"text/template"

	"github.com/kafkaparity/kafkaparity/corpus"
	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/impl/quirk"
	"github.com/kafkaparity/kafkaparity/internal/job"
	"github.com/kafkaparity/kafkaparity/internal/oracle"
	"github.com/kafkaparity/kafkaparity/reference/coverage"
)

//go:embed PARITY.md.tmpl
var layout string

func main() {
	if err := write(context.Background(), os.Stdout); err != nil {
		log.Fatal(err)
	}
}

type page struct {
	Report  *diff.Report
	Tables  []corpus.Table
	Scopes  []coverage.Scope
	Entries []entry
}

// An entry is a ledger entry with what its witness shows.
type entry struct {
	*diff.Entry
	Cases       int
	Differences []diff.Place
}

func write(ctx context.Context, w io.Writer) error {
	ledger, err := corpus.Ledger()
	if err != nil {
		return err
	}
	p := page{Tables: corpus.Tables()}
	text, err := corpus.Coverage()
	if err == nil {
		p.Scopes, err = coverage.ReadScopes(text)
	}
	if err != nil {
		return err
	}
	whole, err := job.Select(ledger, diff.Suites(), "")
	if err != nil {
		return err
	}
	if p.Report, err = replay(ctx, ledger, whole); err != nil {
		return err
	}
	for _, explained := range p.Report.Explained {
		e := ledger.Find(explained.ID)
		witnessed, err := replay(ctx, ledger, job.Selection{Suites: []diff.Suite{e.Witness.Suite}, Witnesses: []*diff.Case{&e.Witness}})
		if err != nil {
			return err
		}
		own := slices.IndexFunc(witnessed.Explained, func(shown *diff.Explained) bool { return shown.ID == e.ID })
		p.Entries = append(p.Entries, entry{e, explained.Cases, witnessed.Explained[own].Places})
	}
	for _, e := range ledger {
		if (e.Match.Oracle != "" || e.RuntimeQuirk() != quirk.None) && !slices.ContainsFunc(p.Entries, func(shown entry) bool { return shown.ID == e.ID }) {
			p.Entries = append(p.Entries, entry{Entry: e})
		}
	}
	functions := template.FuncMap{"code": code, "payloads": payloads, "join": joinNumbers}
	return template.Must(template.New("").Funcs(functions).Parse(layout)).Execute(w, p)
}

func replay(ctx context.Context, ledger diff.Ledger, selected job.Selection) (*diff.Report, error) {
	comparison := job.Comparison{Oracle: oracle.Choice{Name: oracle.Captured}, Ledger: ledger, Replay: func(*diff.Case) string { return "" }}
	selected.FuzzCases = 0
	report := job.Run(ctx, comparison, selected)
	if report.ExitCode() != diff.ExitClean {
		return nil, errors.New("`parity run --oracle captured` must pass first")
	}
	return report, nil
}

// code sets text as code in a table's cell.
func code(text any) string {
	// protobuf-go picks one of two spaces for its errors, by a hash of the binary.
	steady := strings.ReplaceAll(fmt.Sprintf("%.240s", text), "proto:\u00a0", "proto: ")
	return "`` " + strings.ReplaceAll(diff.Printable(steady), "|", `\|`) + " ``"
}

// payloads gives the values of a witness's records in hex.
func payloads(event string) (hex []string) {
	tree, _ := diff.ParseTree(event)
	for _, record := range tree.Get("records").Get("t-0").Children {
		text, _ := record.Get("value").Unquoted()
		if b, _ := base64.StdEncoding.DecodeString(text); len(b) > 0 {
			hex = append(hex, fmt.Sprintf("% x", b))
		}
	}
	return hex
}

func joinNumbers(numbers []int) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(numbers), "[]"), " ", ", ")
}
