package job

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/internal/oracle"
	"github.com/kafkaparity/kafkaparity/reference/captured"
)

// A Capture is what a live oracle printed for one suite.
type Capture struct {
	Suite        diff.Suite
	Oracle       diff.Identity
	Cases        []*diff.Case
	Observations []diff.Observation
}

// Record runs each suite's cases and witnesses on the live oracle.
func Record(ctx context.Context, choice oracle.Choice, ledger diff.Ledger, suites []diff.Suite) (captures []Capture, err error) {
	live, err := choice.OpenLive(ctx)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, live.Close()) }()
	for _, suite := range diff.OnlyConsumer(suites) {
		selected, err := Select(ledger, []diff.Suite{suite}, "")
		if err != nil {
			return nil, err
		}
		c := Capture{Suite: suite, Oracle: live.Identity(), Cases: slices.Concat(selected.Witnesses, selected.Cases)}
		if c.Observations, err = live.Observe(ctx, c.Cases); err != nil {
			return nil, err
		}
		captures = append(captures, c)
	}
	return captures, nil
}

// Save writes the capture's file in dir.
func (c Capture) Save(dir string) error {
	text, err := captured.Encode(c.Oracle, c.Cases, c.Observations)
	if err != nil {
		return err
	}
	return save(filepath.Join(dir, captured.FileName(c.Suite)), text)
}

// Verify returns an error if the file in dir says anything else. Another Node's
// version, and its wording of its own errors, do not make a capture stale. Other quirks do.
func (c Capture) Verify(ctx context.Context, dir fs.FS) error {
	stored, err := captured.Read(dir, []diff.Suite{c.Suite})
	if err != nil {
		return err
	}
	if !maps.Equal(stored.Identity().Packages, c.Oracle.Packages) || stored.Identity().Quirks != c.Oracle.Quirks {
		return fmt.Errorf("it is of %s, not of %s", stored.Identity(), c.Oracle)
	}
	observations, err := stored.Observe(ctx, c.Cases)
	if err != nil {
		return err
	}
	if stored.Len() != len(c.Cases) {
		return fmt.Errorf("it holds %d cases, and the corpus %d", stored.Len(), len(c.Cases))
	}
	for i, was := range observations {
		now := c.Observations[i]
		if was.Death != "" && was.Death == now.Death {
			continue
		}
		if found := diff.Compare(was, now); len(found) > 0 {
			return fmt.Errorf("in case %s, %s was %.200s and is now %.200s", c.Cases[i].Name, found[0].Path, found[0].Subject, found[0].Other)
		}
	}
	return nil
}
