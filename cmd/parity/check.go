package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/impl/consumer"
	"github.com/kafkaparity/kafkaparity/internal/input"
	"github.com/kafkaparity/kafkaparity/internal/job"
)

func checkCommand() *cobra.Command {
	var f flags
	var keepPayloads bool
	c := &cobra.Command{
		Use:     "check EVENT...",
		Short:   "Compare Go with the reference on your own events",
		Example: "  parity check event.json --value avro:order.avsc",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(c *cobra.Command, paths []string) error {
			key, value, err := f.fields()
			if err != nil {
				return err
			}
			for flag, field := range map[string]diff.Field{f.key: key, f.value: value} {
				if err := input.CheckSchema(field); err != nil {
					return fmt.Errorf("%s: %w", flag, err)
				}
			}
			suite := diff.Suite(cmp.Or(value.Type, key.Type, string(diff.Consumer)))
			var cases []*diff.Case
			for _, path := range paths {
				text, err := input.Event(path, c.InOrStdin())
				if err != nil {
					return err
				}
				if _, err := consumer.New(consumer.Config{}).Parse(c.Context(), text); err != nil {
					return fmt.Errorf("%s: %w", path, err)
				}
				cases = append(cases, &diff.Case{Name: path, Suite: suite, Event: string(text), Key: key, Value: value})
			}
			comparison, err := f.comparison(c, func(found *diff.Case) []string { return []string{"check", found.Name} })
			if err != nil {
				return err
			}
			report := job.Check(c.Context(), comparison, cases)
			if keepPayloads {
				return f.conclude(c, report, report, true)
			}
			return f.conclude(c, report, report.WithoutPayloads(), true)
		},
	}
	f.addFields(c)
	f.addComparison(c)
	f.addQuirks(c)
	c.Flags().BoolVar(&keepPayloads, "keep-payloads", false, "put the records' values in report.json too")
	return c
}
