package main

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"time"

	"github.com/spf13/cobra"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz"
	"github.com/kafkaparity/kafkaparity/internal/gate"
	"github.com/kafkaparity/kafkaparity/internal/job"
	"github.com/kafkaparity/kafkaparity/internal/oracle"
)

func gateCommand() *cobra.Command {
	var f flags
	var campaign fuzz.Campaign
	var update bool
	c := &cobra.Command{
		Use:   "gate --candidate X",
		Short: "Tell whether an upstream bump changes any behaviour",
		Long: `Run a candidate beside the pin and Go, on the corpus and on generated cases, and say what changed.

X is NAME@VERSION for any npm package of the reference, a tarball of one, a folder that
holds node_modules or a lock file, another Node's binary, or kafka@VERSION.

Exit 0 is no change, 1 is a change, and 3 is a candidate that cannot be installed.`,
		Example: "  parity gate --candidate protobufjs@latest --time 10m --out out\n  parity gate --candidate avro-js@1.12.2 --update",
		Args:    cobra.NoArgs,
		RunE: func(c *cobra.Command, _ []string) error {
			if campaign.Time <= 0 {
				return errors.New("--time must be more than zero")
			}
			if update && len(f.suites) > 0 {
				return errors.New("--update needs every suite to have been gated: leave out --suite")
			}
			if !c.Flags().Changed("seed") {
				campaign.Seed = uint64(rand.Uint32())
			}
			g, err := f.gate(c)
			if err == nil && update {
				err = g.Candidate.CheckPinnable()
			}
			if err != nil {
				return err
			}
			inCheckout := gate.IsCheckout(".") && f.project.Pin == nil && !c.Flags().Changed("project")
			if update && g.Candidate.Kafka != "" && !inCheckout {
				return errors.New("Kafka's pin is built in: --update moves it only at the root of a checkout") //nolint:staticcheck // Kafka is a name
			}
			var erase func()
			g.Campaign = &campaign
			campaign.Progress, erase = liveCounts(&campaign)
			ctx := interruptible(c)
			report := g.Run(ctx)
			erase()
			outcome := f.concludeWith(c, report, f.withheld(report), func(w io.Writer) error { return gate.WriteText(w, report) })
			if !update {
				return outcome
			}
			moved := "the pin, the captures and PARITY.md"
			if inCheckout {
				err = g.UpdateCheckout(ctx, report, ".")
			} else {
				moved, err = "the pin in "+f.project.PinDir(), g.UpdateOwn(report, f.project.PinDir())
			}
			if err != nil {
				return exit{max(report.ExitCode(), diff.ExitFindings), fmt.Errorf("nothing was updated: %w", err)}
			}
			fmt.Fprintln(c.OutOrStdout(), "updated", moved)
			return nil
		},
		Annotations: map[string]string{makesProject: "with --update"},
	}
	f.addCandidate(c)
	_ = c.MarkFlagRequired("candidate") // it was just added
	f.addSuite(c)
	f.addOwn(c)
	f.addOut(c)
	f.addKeepPayloads(c)
	f.addOracle(c)
	c.Flags().DurationVar(&campaign.Time, "time", time.Minute, "how long to search beyond the corpus")
	c.Flags().Uint64Var(&campaign.Seed, "seed", 0, "the seed `N` (default: a random one)")
	c.Flags().BoolVar(&update, "update", false, "make the candidate the pin")
	return c
}

func (f *flags) addCandidate(c *cobra.Command) {
	c.Flags().StringArrayVar(&f.candidates, "candidate", nil, "the `X` to set against the pin; give it again for more packages")
}

func (f *flags) candidate(current oracle.Choice) (*gate.Candidate, error) {
	candidate, err := gate.Parse(f.candidates, current)
	if _, ok := errors.AsType[gate.UninstallableError](err); ok {
		return nil, exit{diff.ExitIncomplete, err}
	}
	return candidate, err
}

func (f *flags) gate(c *cobra.Command) (g *gate.Gate, err error) {
	g = new(gate.Gate)
	replay := func(found *diff.Case) []string { return []string{"triage", "replay", "--case", found.Name} }
	if g.Comparison, err = f.comparison(c, replay); err != nil {
		return nil, err
	}
	if g.Oracle.Name != oracle.Auto && g.Oracle.Name != oracle.Node {
		return nil, fmt.Errorf("the gate runs both sides on Node, not %s", g.Oracle.Name)
	}
	g.Progress, g.ReplayFile = nil, func(path string) string { return g.Replay(&diff.Case{Name: path}) }
	if g.Candidate, err = f.candidate(g.Oracle); err != nil {
		return nil, err
	}
	if g.Candidate.Kafka != "" && len(f.suites) > 0 {
		return nil, errors.New("a Kafka version is gated on the broker checks: leave out --suite")
	}
	suites, err := f.consumerSuites("the gate")
	if err != nil {
		return nil, err
	}
	own, err := f.project.Cases()
	if err != nil {
		return nil, err
	}
	g.Corpus, err = job.Select(g.Ledger, suites, "", own...)
	return g, err
}
