package job_test

import (
	"slices"
	"testing"

	"github.com/kafkaparity/kafkaparity/corpus"
	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/reference/coverage"
	"github.com/kafkaparity/kafkaparity/reference/pin/pintest"
)

func TestCorpusReachesAllReachableCodeOfTheReference(t *testing.T) {
	t.Parallel()
	text, err := corpus.Coverage()
	if err != nil {
		t.Fatal(err)
	}
	scopes, err := coverage.ReadScopes(text)
	if err != nil {
		t.Fatal(err)
	}
	cases := corpus.Cases(diff.ConsumerSuites())
	for _, entry := range ledger(t) {
		if entry.ID != "items" { // it kills Node
			cases = append(cases, &entry.Witness)
		}
	}
	files, err := coverage.Measure(t.Context(), pintest.Dir(t), cases, scopes)
	if err != nil {
		t.Fatal(err)
	}
	for i, scope := range scopes {
		var listed []int
		for _, gap := range scope.Unreachable {
			listed = append(listed, gap.Lines...)
		}
		if slices.Sort(listed); !slices.Equal(files[i].Missed, listed) {
			t.Errorf("%s: blocks at lines %v never ran, and corpus/coverage.yaml lists %v: add cases, or correct the list", scope.File, files[i].Missed, listed)
		}
	}
}
