package project

import (
	"strings"
	"testing"

	"github.com/kafkaparity/kafkaparity/diff"
)

func TestEventsWithNoDifferenceAreWithheldToo(t *testing.T) {
	report := &diff.Report{Sample: new(diff.Sample), Incomplete: []string{"it printed " + diff.Verbatim("secret")}}
	p := Project{topics: map[string]topic{"orders": {Events: []string{"*.json"}}}}
	if saved := p.Withhold(report); saved.Sample != nil || strings.Contains(saved.Incomplete[0], "secret") {
		t.Errorf("saved the sample %v and the reasons %q", saved.Sample, saved.Incomplete)
	}
	if new(Project).Withhold(report).Sample == nil {
		t.Error("with no events, merging needs the sample")
	}
}
