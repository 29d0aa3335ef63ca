package main

import (
	"context"
	"fmt"
	"os"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/reference/goja"
)

// gojaWorker runs goja in another copy of this program, where no input can take down the run.
func gojaWorker(context.Context) ([]string, error) {
	self, err := os.Executable()
	return []string{self, "goja-worker"}, err
}

func gojaCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "goja-worker HEAP_MB",
		Hidden: true,
		Args:   cobra.ExactArgs(1),
		RunE: func(c *cobra.Command, args []string) error {
			heapMB, err := strconv.Atoi(args[0])
			if err != nil {
				return err
			}
			if err := goja.Serve(".", heapMB, c.InOrStdin(), c.OutOrStdout()); err != nil {
				return exit{diff.ExitIncomplete, fmt.Errorf("goja: Error: %w", err)}
			}
			return nil
		},
	}
}
