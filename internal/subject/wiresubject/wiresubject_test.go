package wiresubject

import (
	"slices"
	"testing"

	"github.com/kafkaparity/kafkaparity/diff/layout"
	"github.com/kafkaparity/kafkaparity/impl/wire"
	"github.com/kafkaparity/kafkaparity/reference/franz"
)

func TestTheSuiteHasEveryAPIThatIsSpoken(t *testing.T) {
	for _, api := range wire.APIs() {
		if !slices.ContainsFunc(franz.Kinds(), func(k franz.Kind) bool { return k.API == int16(api.Key) }) {
			t.Errorf("add %s to franz.Kinds", api.Name)
		}
	}
}

// Were the layouts learnt empty, both sides would agree on showing no field.
func TestLayoutsAreLearntFromTheEncoder(t *testing.T) {
	for version, want := range map[int16][]string{
		1:  {"Topics?"},
		10: {"AllowAutoTopicCreation", "IncludeClusterAuthorizedOperations", "IncludeTopicAuthorizedOperations", "Topics?"},
		11: {"AllowAutoTopicCreation", "IncludeTopicAuthorizedOperations", "Topics?"},
	} {
		var got []string
		for _, f := range (kind{layout.Request, wire.Metadata, version}).layout().Fields {
			if got = append(got, f.Name); f.Nullable {
				got[len(got)-1] += "?"
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("Metadata v%d has %v, want %v", version, got, want)
		}
	}
}
