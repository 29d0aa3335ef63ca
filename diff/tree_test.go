package diff_test

import (
	"testing"

	"github.com/kafkaparity/kafkaparity/diff"
)

func TestParseTreeToLeavesDeeperTreesWhole(t *testing.T) {
	const text = `{"a": [1, {"b" : [2]}], "c":3}`
	tree, err := diff.ParseTreeTo(text, 2)
	if err != nil {
		t.Fatal(err)
	}
	whole := tree.Get("a").Children[1]
	if whole.Text != `{"b" : [2]}` || whole.Start != 10 || whole.Children != nil || tree.Get("c").Text != "3" {
		t.Errorf("got %+v", tree)
	}
}

func TestParseTreeToChecksEveryLevel(t *testing.T) {
	for _, text := range []string{`[[[1,]]]`, `[{"a"}]`, `{[1]:2}`, `{"a":}`, `{"a"`, `[1] 2`, ``} {
		for levels := range 4 {
			if tree, err := diff.ParseTreeTo(text, levels); err == nil {
				t.Errorf("%s to %d levels gave %+v", text, levels, tree)
			}
		}
	}
}
