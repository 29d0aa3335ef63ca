package main

import (
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/internal/report"
	"github.com/kafkaparity/kafkaparity/internal/triage"
)

// makeOut finds out that no report could be saved before the work is done.
func (f *flags) makeOut() error {
	if f.out == "" {
		return nil
	}
	if err := os.MkdirAll(f.out, 0o755); err != nil {
		return fmt.Errorf("--out: %w", err)
	}
	return nil
}

// withheld returns the report to save.
func (f *flags) withheld(r *diff.Report) *diff.Report {
	if f.keepOwn {
		return r
	}
	return f.project.Withhold(r)
}

// conclude saves one report and prints the other, and turns it into an exit status.
func (f *flags) conclude(c *cobra.Command, shown, saved *diff.Report, places bool) error {
	return f.concludeWith(c, shown, saved, func(w io.Writer) error { return shown.WriteText(w, places) })
}

func (f *flags) concludeWith(c *cobra.Command, shown, saved *diff.Report, write func(io.Writer) error) error {
	if f.project != nil && f.project.Summary() != "" {
		shown.Notes = append(slices.Clip(shown.Notes), f.project.Summary())
		saved.Notes = shown.Notes
	}
	if f.out != "" {
		if err := report.Save(f.out, saved); err != nil {
			shown.MarkIncomplete("the report was not saved: %v", err)
		}
	}
	if err := triage.RememberRun(cached("triage"), f.out, saved, given(c, engineFlags())); err != nil && len(saved.Findings) > 0 {
		c.PrintErrf("parity: `parity triage` will need --report: %v\n", err)
	}
	if err := write(c.OutOrStdout()); err != nil {
		return exit{diff.ExitIncomplete, err}
	}
	if code := shown.ExitCode(); code != diff.ExitClean {
		return exit{code: code}
	}
	return nil
}
