package main

import (
	"github.com/spf13/cobra"

	"github.com/kafkaparity/kafkaparity/broker"
	"github.com/kafkaparity/kafkaparity/broker/jvm"
	"github.com/kafkaparity/kafkaparity/diff"
)

func brokerCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "broker",
		Short: "Check our Kafka client on a live broker, start one, or feed a topic to a handler",
		Args:  onlySubcommands,
		RunE: func(c *cobra.Command, _ []string) error {
			c.PrintErr(c.UsageString())
			return exit{code: diff.ExitUsage}
		},
	}
	c.AddCommand(brokerCheckCommand(), brokerUpCommand(), brokerFeedCommand())
	return c
}

// clusterFlags say which cluster to start.
type clusterFlags struct{ broker.Options }

func (f *clusterFlags) add(c *cobra.Command) {
	c.Flags().StringVar(&f.Kafka, "kafka", "", "start Apache Kafka `VERSION`, such as 4.3.1, in place of kfake (needs a JDK and Maven)")
	c.Flags().IntVar(&f.Nodes, "nodes", 0, "how many brokers: `1|3` (kfake has 3, and Kafka 1)")
}

func (f *clusterFlags) options(c *cobra.Command) (broker.Options, error) {
	if f.Progress = c.ErrOrStderr(); f.Nodes == 0 && f.Kafka == "" {
		f.Nodes = 3
	}
	// An unset variable in a script must not turn a run on Kafka into one on kfake.
	if f.Kafka == "" && c.Flags().Changed("kafka") {
		return f.Options, jvm.CheckVersion(f.Kafka)
	}
	return f.Options, f.Check()
}
