package faults_test

import (
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/kafkaparity/kafkaparity/fuzz/faults"
)

// An entry that fits faults in two files of one name would excuse one that nobody has read, and one that fits none is stale.
func TestEachExcusedChangeToGoIsOneFault(t *testing.T) {
	root, sites := os.DirFS("../.."), map[string]int{}
	err := fs.WalkDir(root, "impl", func(file string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(file, ".go") || strings.HasSuffix(file, "_test.go") {
			return err
		}
		source, err := fs.ReadFile(root, file)
		for _, f := range faults.Mechanical(file, string(source), slices.Repeat([]bool{true}, len(source))) {
			sites[f.Name()]++
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	catalogue, err := faults.ReadCatalogue()
	if err != nil {
		t.Fatal(err)
	}
	for _, excuse := range slices.Concat(catalogue.Harmless, catalogue.Unobserved) {
		for _, name := range excuse.Changes {
			if !strings.Contains(name, ".js:") && sites[name] != 1 {
				t.Errorf("%d faults are named %q", sites[name], name)
			}
		}
	}
}

// A coverage report places a function at its first statement.
func TestAFunctionGetsFaultsByAnyOfItsLines(t *testing.T) {
	const source = "package p\nfunc entered() int {\n\treturn 7\n}\nfunc other() int {\n\treturn 9\n}\n"
	for _, line := range []int{2, 3} {
		isCode, err := faults.GoCode(source, []int{line})
		if err != nil || !isCode[strings.Index(source, "7")] || isCode[strings.Index(source, "9")] {
			t.Errorf("line %d: got %v, %v", line, isCode, err)
		}
	}
}
