// Package corpus holds the fixed cases, what the reference printed for them, and
// the ledger of known divergences. All of it is built into the binary.
package corpus

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/kafkaparity/kafkaparity/diff"
)

//go:embed ledger captured cases coverage.yaml
var files embed.FS

// A Table is a named set of cases about one thing.
type Table struct {
	Suite diff.Suite
	Name  string
	About string
	rows  func(*rows)
}

// Tables returns every table.
func Tables() []Table {
	return slices.Concat(envelopeTables, readTables, jsonTables, avroValueTables, avroSchemaTables, protobufValueTables, protobufRouteTables, foundTables())
}

// foundTables hold the case files in cases/: the smallest case of each fault that fuzzing found.
func foundTables() (tables []Table) {
	for _, suite := range diff.Suites() {
		names, _ := fs.Glob(files, "cases/"+string(suite)+"-*.json") // the pattern is valid
		if len(names) == 0 {
			continue
		}
		tables = append(tables, Table{suite, "found", "The smallest case of each divergence that fuzzing found.", func(r *rows) {
			for _, name := range names {
				text, _ := files.ReadFile(name)
				file, err := diff.ParseCaseFile(text)
				if err != nil {
					panic(fmt.Sprintf("corpus/%s: %v", name, err))
				}
				r.add(strings.TrimSuffix(path.Base(name), ".json"), *file.Case)
			}
		}})
	}
	return tables
}

// Cases returns the table's cases, each named suite/table/row.
func (t Table) Cases() []*diff.Case {
	r := rows{table: t}
	t.rows(&r)
	return r.cases
}

// Cases returns the cases of those suites' tables.
func Cases(suites []diff.Suite) []*diff.Case {
	var cases []*diff.Case
	for _, table := range Tables() {
		if slices.Contains(suites, table.Suite) {
			cases = append(cases, table.Cases()...)
		}
	}
	return cases
}

// Ledger returns the known divergences.
func Ledger() (diff.Ledger, error) { return diff.ReadLedger(folder("ledger")) }

// Coverage returns, as YAML, the code of the reference that the cases reach and
// the code that they cannot. A test holds it to what V8 measures.
func Coverage() ([]byte, error) { return files.ReadFile("coverage.yaml") }

// Captured returns the capture files.
func Captured() fs.FS { return folder("captured") }

func folder(name string) fs.FS {
	dir, err := fs.Sub(files, name)
	if err != nil {
		panic(err)
	}
	return dir
}
