package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/kafkaparity/kafkaparity/broker/source"
	"github.com/kafkaparity/kafkaparity/diff"
)

func brokerFeedCommand() *cobra.Command {
	var t topicFlags
	var feeder source.Feeder
	var address string
	c := &cobra.Command{
		Use:   "feed",
		Short: "Post a topic's messages to a Lambda handler, as an event source mapping would",
		Long: `Post a topic's messages to a Lambda handler, as an event source mapping would.

It follows AWS's documentation, and has not been compared with AWS. With no --url it prints
the events, one a line. It exits with 1 if any message was discarded, and 3 if it could not go on.`,
		Example: "  parity broker feed --brokers localhost:9092 --topic orders --url http://127.0.0.1:9000 --retries 2 --bisect\n" +
			"  parity broker feed --brokers localhost:9092 --topic orders --limit 5 > event.json",
		Args: cobra.NoArgs,
		RunE: func(c *cobra.Command, _ []string) error {
			if feeder.Retries < -1 || feeder.Retries > source.MaxRetries || feeder.Backoff < 0 {
				return fmt.Errorf("--retries is from 0 to %d, or -1 for no limit, and --backoff is not negative", source.MaxRetries)
			}
			feeder.Log = func(text string) { c.PrintErrln(diff.Printable(text)) }
			feeder.Invoke = func(_ context.Context, event []byte) ([]byte, error) {
				_, err := c.OutOrStdout().Write(append(event, '\n'))
				return nil, err
			}
			if c.Flags().Changed("url") {
				endpoint, err := source.NewEndpoint(address)
				if err != nil {
					return fmt.Errorf("--url: %w", err)
				}
				feeder.Invoke = endpoint.Invoke
			}
			ctx := interruptible(c)
			s, done, err := t.read(ctx)
			if err != nil {
				return err
			}
			defer done()
			err = feeder.Feed(ctx, s)
			c.PrintErrf("records delivered: %d, discarded: %d; invocations: %d\n", feeder.Delivered, feeder.Discarded, feeder.Invocations)
			// An interrupt is how following ends, if it leaves no record half way.
			switch settled := feeder.Delivered+feeder.Discarded == s.Messages; {
			case err != nil && (!t.options.Follow || !settled || ctx.Err() == nil):
				return exit{diff.ExitIncomplete, errors.New(diff.Printable(err.Error()))}
			case feeder.Discarded > 0:
				return exit{code: diff.ExitFindings}
			}
			return nil
		},
	}
	t.addFlags(c, 0)
	c.Flags().StringVar(&address, "url", "", "the handler's invoke `URL`; with no path, the Runtime Interface Emulator's is added")
	c.Flags().BoolVar(&t.options.Follow, "follow", false, "wait for new messages, until interrupted")
	c.Flags().IntVar(&feeder.Retries, "retries", -1, "discard records after `N` retries; -1 retries for ever, as Lambda does by default")
	c.Flags().BoolVar(&feeder.Bisect, "bisect", false, "split a batch that fails, and retry each half")
	c.Flags().BoolVar(&feeder.PartialResponses, "partial-responses", false, "retry only the records that the handler lists under batchItemFailures")
	c.Flags().DurationVar(&feeder.Backoff, "backoff", 100*time.Millisecond, "the first pause before a retry; it doubles, up to 50 times that")
	return c
}
