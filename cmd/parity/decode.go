package main

import (
	"context"
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/impl/consumer"
	"github.com/kafkaparity/kafkaparity/impl/quirk"
	"github.com/kafkaparity/kafkaparity/internal/input"
	"github.com/kafkaparity/kafkaparity/internal/job"
	"github.com/kafkaparity/kafkaparity/internal/subject"
)

func decodeCommand() *cobra.Command {
	var f flags
	c := &cobra.Command{
		Use:     "decode EVENT",
		Short:   "Print what the Go consumer reads from an event (- is standard input)",
		Example: "  parity decode event.json --value protobuf:order.proto:shop.Order",
		Args:    cobra.ExactArgs(1),
		RunE: func(c *cobra.Command, paths []string) error {
			key, value, err := f.fields()
			if err != nil {
				return err
			}
			config := consumer.Config{Quirks: f.quirks, OnDiagnostic: func(_ context.Context, d consumer.Diagnostic) {
				c.PrintErrln("parity:", diff.Printable(fmt.Sprintf("%s: %v", d.Message, d.Cause)))
			}}
			if config.Key.Codec, err = subject.Codec(key); err != nil {
				return err
			}
			if config.Value.Codec, err = subject.Codec(value); err != nil {
				return err
			}
			workers := runtime.GOMAXPROCS(0)
			if f.quirks != quirk.None {
				workers = 1
			}
			var failed, records int
			err = input.Events(c.Context(), paths[0], c.InOrStdin(), consumer.New(config), func(event input.Event) error {
				n, err := job.Decode(c.Context(), event.Event, c.OutOrStdout(), workers)
				if failed, records = failed+n, records+len(event.Records); err != nil {
					return exit{diff.ExitIncomplete, err}
				}
				return nil
			})
			if err != nil {
				return err
			}
			if failed > 0 {
				return exit{diff.ExitFindings, fmt.Errorf("%d of %d records failed to decode: see their errors", failed, records)}
			}
			return nil
		},
	}
	f.addFields(c)
	f.addQuirks(c)
	return c
}
