package corpus_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/kafkaparity/kafkaparity/corpus"
	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/impl/quirk"
)

func TestCasesAreNamedOnceAndDistinct(t *testing.T) {
	names, digests := map[string]bool{}, map[string]bool{}
	for _, table := range corpus.Tables() {
		if table.About == "" || len(table.Cases()) == 0 {
			t.Errorf("table %s/%s needs cases, and a line on what it is about", table.Suite, table.Name)
		}
		for _, c := range table.Cases() {
			if names[c.Name] {
				t.Errorf("two cases are named %s", c.Name)
			}
			names[c.Name], digests[c.Digest()] = true, true
		}
	}
	stored, _ := filepath.Glob("cases/*")
	for _, path := range stored {
		id := strings.TrimSuffix(filepath.Base(path), ".json")
		if suite, _, _ := strings.Cut(id, "-"); !names[suite+"/found/"+id] {
			t.Errorf("%s is in no table: name it SUITE-SOMETHING.json", path)
		}
	}
	if len(digests) < 3000 {
		t.Errorf("the corpus has only %d distinct cases", len(digests))
	}
}

// A run compares the default mode with each witness's encoded values, so this
// makes sure that every defect has its right value checked.
func TestEveryQuirkHasAWitnessWithItsRightValue(t *testing.T) {
	ledger, err := corpus.Ledger()
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range quirk.Known.Names() {
		if e := ledger.Find(name); e == nil || e.Kind != diff.EntryQuirk || len(e.Witness.Encoded) == 0 {
			t.Errorf("corpus/ledger/%s.yaml must be a quirk entry whose witness says what was encoded", name)
		}
	}
}
