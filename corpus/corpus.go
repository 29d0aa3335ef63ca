// Package corpus holds the fixed cases, what the reference printed for them, and
// the ledger of known divergences. All of it is built into the binary.
package corpus

import (
	"embed"
	"io/fs"
	"slices"

	"github.com/kafkaparity/kafkaparity/diff"
)

//go:embed ledger captured coverage.yaml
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
	return slices.Concat(envelopeTables, readTables, jsonTables, avroValueTables, avroSchemaTables, protobufValueTables, protobufRouteTables)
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
