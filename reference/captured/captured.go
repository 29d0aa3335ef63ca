// Package captured stores what Node printed for the corpus, and replays it as an
// engine, so that the corpus runs with no Node at all.
package captured

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"

	"github.com/kafkaparity/kafkaparity/diff"
)

// Format is the version of a capture file: a header line, then a line for each case.
const Format = 1

type header struct {
	Format int           `json:"format"`
	Oracle diff.Identity `json:"oracle"`
}

type line struct {
	Case string `json:"case"`
	// Digest ties the observation to the case's content, so an edited case has none.
	Digest string `json:"digest"`
	diff.Observation
}

// FileName returns the name of a suite's capture file.
func FileName(suite diff.Suite) string { return string(suite) + ".jsonl" }

// Encode returns a capture file. The same observations give the same bytes.
func Encode(oracle diff.Identity, cases []*diff.Case, observations []diff.Observation) ([]byte, error) {
	text, err := diff.Marshal(header{Format, oracle})
	for i := 0; i < len(cases) && err == nil; i++ {
		var next []byte
		next, err = diff.Marshal(line{cases[i].Name, cases[i].Digest(), observations[i]})
		text = append(append(text, '\n'), next...)
	}
	return append(text, '\n'), err
}

// An Oracle replays captures.
type Oracle struct {
	identity diff.Identity
	byDigest map[string]diff.Observation
	lines    int
}

// Read reads the capture files of those suites from dir.
func Read(dir fs.FS, suites []diff.Suite) (*Oracle, error) {
	o := &Oracle{byDigest: map[string]diff.Observation{}}
	for _, suite := range suites {
		if err := o.read(dir, FileName(suite)); err != nil {
			return nil, fmt.Errorf("capture %s: %w", FileName(suite), err)
		}
	}
	return o, nil
}

func (o *Oracle) read(dir fs.FS, name string) error {
	text, err := fs.ReadFile(dir, name)
	if err != nil {
		return err
	}
	first, rest, _ := bytes.Cut(text, []byte("\n"))
	var h header
	if err := diff.Unmarshal(first, &h); err != nil {
		return err
	}
	if h.Format != Format {
		return fmt.Errorf("format %d is not one that this release reads (%d)", h.Format, Format)
	}
	o.identity = h.Oracle
	o.identity.Name = "captured"
	for text := range bytes.Lines(rest) {
		var l line
		if err := diff.Unmarshal(text, &l); err != nil {
			return err
		}
		o.byDigest[l.Digest] = l.Observation
		o.lines++
	}
	return nil
}

// Identity returns the versions that were captured.
func (o *Oracle) Identity() diff.Identity { return o.identity }

// Len returns how many cases were captured.
func (o *Oracle) Len() int { return o.lines }

// Close does nothing.
func (o *Oracle) Close() error { return nil }

// Observe implements [diff.Engine]. A case that was never captured is an error.
func (o *Oracle) Observe(ctx context.Context, cases []*diff.Case) ([]diff.Observation, error) {
	observations := make([]diff.Observation, len(cases))
	for i, c := range cases {
		var ok bool
		if observations[i], ok = o.byDigest[c.Digest()]; !ok {
			return nil, fmt.Errorf("case %q has no captured output: run `parity capture`", c.Name)
		}
	}
	return observations, ctx.Err()
}
