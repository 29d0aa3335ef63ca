package diff_test

import (
	"testing"
	"testing/synctest"

	"github.com/google/go-cmp/cmp"

	"github.com/kafkaparity/kafkaparity/diff"
)

func TestAHangOrAPanicIsOneCasesObservation(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		release := make(chan struct{})
		defer close(release)
		engine := diff.Each(func(c *diff.Case) diff.Observation {
			switch c.Name {
			case "hangs":
				<-release
			case "panics":
				panic("a fault")
			}
			return diff.Observation{Steps: []diff.Step{{At: c.Name}}}
		})
		got, err := engine.Observe(t.Context(), []*diff.Case{{Name: "first"}, {Name: "hangs"}, {Name: "panics"}, {Name: "last"}})
		want := []diff.Observation{{Steps: []diff.Step{{At: "first"}}}, {Death: diff.TimedOut}, {Death: diff.Crashed + ": a fault"}, {Steps: []diff.Step{{At: "last"}}}}
		if changes := cmp.Diff(want, got); err != nil || changes != "" {
			t.Errorf("error %v; -want +got:\n%s", err, changes)
		}
	})
}
