// Command nightly runs the corpus, the live checks, the native fuzzers and a campaign
// within a time budget, and leaves one report. `make nightly` runs it at the root of a
// checkout. Arguments after the flags go to each `go test -fuzz`.
package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strconv"
	"syscall"
	"time"

	"github.com/spf13/pflag"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz"
	"github.com/kafkaparity/kafkaparity/internal/report"
)

// The stages, in order. Those that take a fixed time come first, and the fuzzers share what is left.
const (
	corpusStage   = "corpus"
	liveStage     = "live"
	nativeStage   = "native"
	campaignStage = "campaign"
)

func stages() []string { return []string{corpusStage, liveStage, nativeStage, campaignStage} }

// A night is one shard of one run.
type night struct {
	// parity is the binary to run, and root the module whose fuzz targets to run.
	parity, root string
	budget       time.Duration
	seed         uint64
	// shard counts from 0.
	shard, shards        int
	out, kept, reference string
	skip, goTestFlags    []string

	deadline time.Time
	reports  []*diff.Report
	// turn deals the steps that are run once a night out among the shards.
	turn int
}

func main() {
	log.SetFlags(log.Ltime)
	n, baseline, err := parseFlags()
	if err != nil {
		log.Print(err)
		os.Exit(diff.ExitUsage)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	result, err := n.run(ctx)
	if stop(); err == nil {
		if baseline != nil {
			result.CompareWith(baseline)
		}
		err = errors.Join(report.Move(n.out, result), result.WriteText(os.Stdout, false))
	}
	if err != nil {
		log.Print(err)
		os.Exit(diff.ExitIncomplete)
	}
	fmt.Println("The report is", filepath.Join(n.out, "report.html"))
	os.Exit(result.ExitCode())
}

func parseFlags() (n *night, baseline *diff.Report, err error) {
	n = &night{root: "."}
	today, _ := strconv.ParseUint(time.Now().UTC().Format("20060102"), 10, 64)
	cache, _ := os.UserCacheDir()
	pflag.StringVar(&n.parity, "parity", "parity", "the parity `BINARY` to run")
	pflag.DurationVar(&n.budget, "time", 30*time.Minute, "how long the whole run may take")
	pflag.Uint64Var(&n.seed, "seed", today, "the campaign's seed, which all shards of a night should share")
	pflag.StringVar(&n.out, "out", filepath.Join("out", "nightly"), "write the report in `DIR`; one that is already there is the baseline")
	pflag.StringVar(&n.kept, "corpus", filepath.Join(cache, "kafkaparity", "nightly"), "keep inputs between nights in `DIR`")
	pflag.StringVar(&n.reference, "reference", "", "use the node_modules in `DIR` in place of the pin")
	pflag.StringSliceVar(&n.skip, "skip", nil, fmt.Sprintf("leave out `STAGE,...`, of %v", stages()))
	shard := pflag.String("shard", "1/1", "run part `I/N` of the night")
	pflag.Parse()
	n.goTestFlags = pflag.Args()
	if n.shard, n.shards, err = fuzz.ParseShard(*shard); err != nil {
		return nil, nil, err
	}
	if i := slices.IndexFunc(n.skip, func(stage string) bool { return !slices.Contains(stages(), stage) }); i >= 0 {
		return nil, nil, fmt.Errorf("--skip %q: want any of %v", n.skip[i], stages())
	}
	if n.budget <= 0 {
		return nil, nil, errors.New("--time must be more than zero")
	}
	if baseline, err = report.Load(n.out); err != nil && !errors.Is(err, fs.ErrNotExist) {
		log.Printf("there is no baseline: %v", err)
	}
	return n, baseline, nil
}
