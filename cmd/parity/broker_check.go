package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/kafkaparity/kafkaparity/corpus"
	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/impl/client"
	"github.com/kafkaparity/kafkaparity/internal/live"
)

func brokerCheckCommand() *cobra.Command {
	var (
		f       flags
		cluster clusterFlags
		conn    connection
		plan    live.Plan
		list    bool
	)
	c := &cobra.Command{
		Use:   "check",
		Short: "Compare our client with franz-go and Kafka's Java client, on a live broker",
		Example: `  parity broker check
  parity broker check --kafka 4.3.1 --nodes 3 --faults 20
  parity broker check --properties client.properties --allow-writes`,
		Args: cobra.NoArgs,
		RunE: func(c *cobra.Command, _ []string) (err error) {
			if plan.Cluster, err = cluster.options(c); err != nil {
				return err
			}
			if plan.Brokers, err = usersCluster(c, conn); err != nil {
				return err
			}
			checks, scenarios, err := plan.Cases()
			if err != nil {
				return err
			}
			if list {
				for _, found := range slices.Concat(checks, scenarios) {
					fmt.Fprintln(c.OutOrStdout(), found.Name)
				}
				return nil
			}
			if plan.Ledger, err = corpus.Ledger(); err != nil {
				return err
			}
			if err := f.makeOut(); err != nil {
				return err
			}
			plan.Replay = func(found *diff.Case) string { return replayCheck(c, found) }
			report := live.Check(interruptible(c), plan)
			return f.conclude(c, report, report, plan.Only != "")
		},
	}
	cluster.add(c)
	conn.addFlags(c)
	c.Flags().BoolVar(&plan.Writable, "allow-writes", false, "on your own cluster, create and remove topics and groups named kafkaparity-*")
	c.Flags().StringVar(&plan.Only, "case", "", "only the check or table `NAME`")
	c.Flags().BoolVar(&list, "list", false, "print the checks' names, and run none")
	c.Flags().IntVar(&plan.Faults, "faults", 0, "also run `N` random scenarios through a faulty proxy")
	c.Flags().Uint64Var(&plan.Seed, "seed", 1, "the scenarios' `SEED`")
	c.Flags().StringVar(&plan.Capture, "capture", "", "write Kafka's answers to `FILE`, for the corpus")
	c.Flags().StringVar(&f.out, "out", "", "write the report in `DIR`")
	return c
}

// usersCluster returns nil unless the command line names a cluster.
func usersCluster(c *cobra.Command, conn connection) (*client.Config, error) {
	if !conn.given() {
		return nil, nil
	}
	if c.Flags().Changed("kafka") || c.Flags().Changed("nodes") {
		return nil, errors.New("--kafka and --nodes start a cluster, and --brokers and --properties name one: choose")
	}
	config, err := conn.config()
	if err != nil {
		return nil, err
	}
	if config.BootstrapOnly {
		return nil, errors.New("the checks cannot be bootstrap-only: franz-go must reach the addresses that the brokers advertise")
	}
	valid, err := client.New(config)
	if err != nil {
		return nil, err
	}
	return &config, valid.Close()
}

func replayCheck(c *cobra.Command, found *diff.Case) string {
	args := []string{"broker", "check"}
	c.Flags().Visit(func(flag *pflag.Flag) {
		if !slices.Contains([]string{"case", "out", "capture"}, flag.Name) {
			args = append(args, "--"+flag.Name+"="+flag.Value.String())
		}
	})
	return "parity " + shellescape.QuoteCommand(append(args, "--case="+strings.TrimPrefix(found.Name, string(diff.Broker)+"/")))
}
