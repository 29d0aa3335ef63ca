package diff_test

import (
	"testing"
	"testing/synctest"
	"time"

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
			case "slow":
				time.Sleep(9 * time.Second)
			case "panics":
				panic("a fault")
			}
			return diff.Observation{Steps: []diff.Step{{At: c.Name}}}
		})
		started := time.Now()
		got, err := engine.Observe(t.Context(), []*diff.Case{{Name: "hangs"}, {Name: "slow"}, {Name: "hangs"}, {Name: "panics"}, {Name: "last"}})
		if took := time.Since(started); took >= 20*time.Second {
			t.Errorf("the hangs were waited out in turn, for %v of the fake clock", took)
		}
		want := []diff.Observation{
			{Death: diff.TimedOut}, {Steps: []diff.Step{{At: "slow"}}}, {Death: diff.TimedOut}, {Death: diff.Crashed + ": a fault"}, {Steps: []diff.Step{{At: "last"}}},
		}
		if changes := cmp.Diff(want, got); err != nil || changes != "" {
			t.Errorf("error %v; -want +got:\n%s", err, changes)
		}
	})
}
