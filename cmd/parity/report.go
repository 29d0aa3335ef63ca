package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/internal/report"
	"github.com/kafkaparity/kafkaparity/internal/triage"
)

func reportCommand() *cobra.Command {
	var formatName, baseline, out string
	c := &cobra.Command{
		Use:   "report REPORT...",
		Short: "Render a report, set it against a baseline, or merge shards",
		Long: `Render a report, set it against a baseline, or merge shards.

A REPORT is a report.json, or the folder that holds one. Several are merged: a finding
counts once, and a missing shard makes the result incomplete. The exit code is the result's.`,
		Example: "  parity report out --format markdown\n  parity report shards/* --baseline last-night --out tonight",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(c *cobra.Command, paths []string) error {
			format, err := report.ParseFormat(formatName)
			if err != nil {
				return err
			}
			merged, err := report.Gather(paths, baseline)
			if err != nil {
				return err
			}
			if out != "" {
				if err := report.Move(out, merged); err != nil {
					return fmt.Errorf("--out: %w", err)
				}
			}
			_ = triage.RememberRun(cached("triage"), out, merged, nil) // triage can still be given --report
			if err := format.Write(c.OutOrStdout(), merged); err != nil {
				return exit{diff.ExitIncomplete, err}
			}
			if code := merged.ExitCode(); code != diff.ExitClean {
				return exit{code: code}
			}
			return nil
		},
	}
	c.Flags().StringVar(&formatName, "format", "text", "what to print: `text|markdown|junit|html|json`")
	c.Flags().StringVar(&baseline, "baseline", "", "mark findings as new, known or gone against this earlier `REPORT`")
	c.Flags().StringVar(&out, "out", "", "write the result in every format, with its findings' cases, in `DIR`")
	return c
}
