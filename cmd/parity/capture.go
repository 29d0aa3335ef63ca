package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/kafkaparity/kafkaparity/corpus"
	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/internal/job"
	"github.com/kafkaparity/kafkaparity/internal/oracle"
)

func captureCommand() *cobra.Command {
	var f flags
	var check bool
	c := &cobra.Command{
		Use:   "capture",
		Short: "Record the reference's output for the corpus",
		Args:  cobra.NoArgs,
		RunE: func(c *cobra.Command, _ []string) error {
			suites, err := f.consumerSuites("a capture")
			if err != nil {
				return err
			}
			choice, err := f.choice(c)
			if err != nil {
				return err
			}
			if choice.Name != oracle.Auto && choice.Name != oracle.Node {
				return fmt.Errorf("a capture is of what Node prints, not %s", choice.Name)
			}
			choice.Name = oracle.Node
			stored := corpus.Captured()
			if c.Flags().Changed("out") {
				stored = os.DirFS(f.out)
			} else if _, err := os.Stat(f.out); err != nil && !check {
				return fmt.Errorf("run this at the root of a checkout, or give --out: %w", err)
			}
			ledger, err := corpus.Ledger()
			if err != nil {
				return err
			}
			captures, err := job.Record(c.Context(), choice, ledger, suites)
			if err != nil {
				return exit{diff.ExitIncomplete, err}
			}
			for _, capture := range captures {
				if !check {
					if err := capture.Save(f.out); err != nil {
						return exit{diff.ExitIncomplete, err}
					}
				} else if err := capture.Verify(c.Context(), stored); err != nil {
					return exit{diff.ExitFindings, fmt.Errorf("the %s capture is stale, and `parity capture` rewrites it: %w", capture.Suite, err)}
				}
				fmt.Fprintf(c.OutOrStdout(), "%s: %d cases, as printed by %s\n", capture.Suite, len(capture.Cases), capture.Oracle)
			}
			return nil
		},
	}
	f.addSuite(c)
	f.addOracle(c)
	c.Flags().StringVar(&f.out, "out", filepath.Join("corpus", "captured"), "write the capture files in `DIR`")
	c.Flags().BoolVar(&check, "check", false, "write nothing, and fail if the built-in capture, or the one in --out, is stale")
	return c
}
