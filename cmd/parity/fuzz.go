package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/spf13/cobra"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz"
	"github.com/kafkaparity/kafkaparity/internal/job"
	"github.com/kafkaparity/kafkaparity/internal/report"
)

func fuzzCommand() *cobra.Command {
	var f flags
	var campaign fuzz.Campaign
	var shard, keptDir string
	c := &cobra.Command{
		Use:     "fuzz",
		Short:   "Search for divergences with generated cases",
		Example: "  parity fuzz --time 10m --out out\n  parity fuzz --seed 7 --cases 100000 --shard 2/4",
		Args:    cobra.NoArgs,
		RunE: func(c *cobra.Command, _ []string) (err error) {
			if campaign.Suites, err = f.chosenSuites(); err != nil {
				return err
			}
			if campaign.Shard, campaign.Shards, err = fuzz.ParseShard(shard); err != nil {
				return err
			}
			given := c.Flags().Changed
			if campaign.Time <= 0 || given("cases") && campaign.Cases <= 0 {
				return errors.New("--time and --cases must be more than zero")
			}
			if given("cases") && !given("time") {
				campaign.Time = 0
			}
			// With a seed the cases are to be repeatable, so nothing carries over unasked.
			if !given("seed") {
				if campaign.Seed = uint64(rand.Uint32()); !given("corpus") {
					keptDir = cached("corpus")
				}
			}
			comparison, err := f.comparison(c, nil)
			if err != nil {
				return err
			}
			var erase func()
			campaign.Progress, erase = liveCounts(&campaign)
			result := job.Fuzz(interruptible(c), comparison, job.Search{
				Campaign: &campaign, KeptDir: keptDir,
				Found: func(found *diff.Finding) {
					erase()
					c.PrintErrf("found %s after %.1f s; its case is in %s\n", found.ID, found.FoundAfter, comparison.FindingsDir)
				},
				Checkpoint: func(partial *diff.Report) {
					if f.out != "" {
						_ = report.Save(f.out, partial) // the last save reports any failure
					}
				},
			})
			erase()
			return f.conclude(c, result, result, false)
		},
	}
	f.addSuite(c)
	f.addComparison(c)
	c.Flags().DurationVar(&campaign.Time, "time", time.Minute, "how long to search; no bound if only --cases is given")
	c.Flags().IntVar(&campaign.Cases, "cases", 0, "stop after `N` cases, over all shards")
	c.Flags().Uint64Var(&campaign.Seed, "seed", 0, "the seed `N` (default: a random one)")
	c.Flags().StringVar(&shard, "shard", "1/1", fmt.Sprintf("run part `I/N` of the cases, for N up to %d", fuzz.Lanes))
	c.Flags().BoolVar(&campaign.FailFast, "fail-fast", false, "stop at the first finding")
	c.Flags().StringVar(&keptDir, "corpus", "", "keep inputs between runs in `DIR` (default: the cache folder, unless --seed is given)")
	c.Flags().BoolVar(&campaign.Blind, "blind", false, "use no generators, only random byte changes: a baseline")
	return c
}
