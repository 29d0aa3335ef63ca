package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/internal/job"
)

func runCommand() *cobra.Command {
	var f flags
	var only string
	c := &cobra.Command{
		Use:   "run",
		Short: "Compare Go with the reference on the corpus and a short seeded fuzz",
		Args:  cobra.NoArgs,
		RunE: func(c *cobra.Command, _ []string) error {
			suites, err := f.chosenSuites()
			if err != nil {
				return err
			}
			comparison, err := f.comparison(c, func(found *diff.Case) []string { return []string{"run", "--case", found.Name} })
			if err != nil {
				return err
			}
			own, err := f.project.Cases()
			if err != nil {
				return err
			}
			selected, err := job.Select(comparison.Ledger, suites, only, own...)
			if err != nil && strings.HasSuffix(only, ".json") {
				selected, err = job.SelectFile(only)
			}
			if err != nil {
				return err
			}
			report := job.Run(interruptible(c), comparison, selected)
			return f.conclude(c, report, f.withheld(report), only != "")
		},
	}
	f.addSuite(c)
	f.addComparison(c)
	f.addQuirks(c)
	f.addKeepPayloads(c)
	c.Flags().StringVar(&only, "case", "", "only the case, table or case file `NAME`, with what explains each difference")
	return c
}
