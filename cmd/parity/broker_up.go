package main

import (
	"errors"
	"fmt"
	"io"
	"os/signal"
	"strings"
	"syscall"
	"text/tabwriter"

	"al.essio.dev/pkg/shellescape"
	"github.com/spf13/cobra"

	"github.com/kafkaparity/kafkaparity/broker"
	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/internal/live"
)

func brokerUpCommand() *cobra.Command {
	var cluster clusterFlags
	c := &cobra.Command{
		Use:   "up",
		Short: "Keep a broker running on loopback, with sample topics, until Ctrl-C",
		Args:  cobra.NoArgs,
		RunE: func(c *cobra.Command, _ []string) error {
			options, err := cluster.options(c)
			if err != nil {
				return err
			}
			// Closing the terminal is the other usual way to end this command.
			ctx, stop := signal.NotifyContext(interruptible(c), syscall.SIGHUP)
			defer stop()
			playground, err := live.Up(ctx, options)
			if err != nil && ctx.Err() != nil {
				err = errors.New("interrupted before the broker was up")
			}
			if err != nil {
				return exit{diff.ExitIncomplete, err}
			}
			if err = describePlayground(c.OutOrStdout(), playground); err == nil {
				select {
				case <-ctx.Done():
				case err = <-playground.Failed():
				}
			}
			if err = errors.Join(err, playground.Close()); err != nil {
				return exit{diff.ExitIncomplete, err}
			}
			return nil
		},
	}
	cluster.add(c)
	return c
}

func describePlayground(w io.Writer, p *live.Playground) error {
	table := tabwriter.NewWriter(w, 0, 0, 3, ' ', 0)
	fmt.Fprintf(table, "%s is up.\n\nlistener\tbrokers\tclient properties\n", p.Name())
	for _, l := range broker.Listeners() {
		fmt.Fprintf(table, "%s\t%s\t%s\n", l, strings.Join(p.Access(l).Brokers, ","), p.Properties(l))
	}
	if p.Release == nil {
		fmt.Fprintln(table, "On kfake, each listener has its own copy of the topics.")
	}
	brokers := "--brokers " + p.Brokers()[0]
	fmt.Fprintf(table, `
Try:
  parity kafka %[1]s 'CONSUME "%[2]s" LIMIT 5'
  parity kafka %[1]s 'CONSUME "%[3]s" LIMIT 5' --value %[4]s
  parity kafka %[1]s 'CONSUME "%[5]s" LIMIT 5' --value %[6]s
  parity kafka --properties %[7]s 'DESCRIBE GROUP "%[8]s"'

Ctrl-C stops it and removes its files.
`, brokers, live.JSONTopic, live.AvroTopic, shellescape.Quote("avro:"+p.AvroSchema()),
		live.ProtobufTopic, shellescape.Quote("protobuf:"+p.ProtobufSchema()+":shop.Order"), shellescape.Quote(p.Properties(broker.SASLSSL)), live.Group)
	return table.Flush()
}
