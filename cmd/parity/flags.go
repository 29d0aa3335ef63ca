package main

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"al.essio.dev/pkg/shellescape"
	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/term"

	"github.com/kafkaparity/kafkaparity/corpus"
	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/impl/codec/frame"
	"github.com/kafkaparity/kafkaparity/impl/quirk"
	"github.com/kafkaparity/kafkaparity/internal/input"
	"github.com/kafkaparity/kafkaparity/internal/job"
	"github.com/kafkaparity/kafkaparity/internal/oracle"
)

// flags holds the flags that commands share. Each command adds the groups that it takes.
type flags struct {
	suites              []string
	oracle, reference   string
	out                 string
	quirks              quirk.Set
	key, value, framing string
}

func (f *flags) addSuite(c *cobra.Command) {
	c.Flags().StringSliceVar(&f.suites, "suite", nil, fmt.Sprintf("only the suites `NAME,...`, of %v", diff.Suites()))
}

func (f *flags) addOracle(c *cobra.Command) {
	c.Flags().StringVar(&f.oracle, "oracle", "auto", "the reference to ask: `auto|node|goja|captured`")
	c.Flags().StringVar(&f.reference, "reference", "", "use the node_modules in `DIR` as it stands, in place of the pin")
}

func (f *flags) addQuirks(c *cobra.Command) {
	c.Flags().TextVar(&f.quirks, "quirks", quirk.None, "the reference's defects to reproduce: `all|none|NAME,...`")
}

func (f *flags) addComparison(c *cobra.Command) {
	f.addOracle(c)
	c.Flags().StringVar(&f.out, "out", "", "write report.json, and the cases that fuzzing finds, in `DIR`")
}

func (f *flags) addFields(c *cobra.Command) {
	c.Flags().StringVar(&f.key, "key", "text", "how to read keys: a `SPEC`, as for --value")
	c.Flags().StringVar(&f.value, "value", "text", "how to read values: `SPEC` is text, json, avro:FILE.avsc or protobuf:FILE.proto:pkg.Message")
	c.Flags().StringVar(&f.framing, "framing", "", "the header before Avro payloads: `confluent|glue` (for JSON and Protobuf it is detected)")
}

func (f *flags) fields() (key, value diff.Field, err error) {
	framing, err := frame.ParseFormat(f.framing)
	if err != nil {
		return key, value, err
	}
	if key, err = input.Field(f.key, framing); err != nil {
		return key, value, fmt.Errorf("--key: %w", err)
	}
	if value, err = input.Field(f.value, framing); err != nil {
		return key, value, fmt.Errorf("--value: %w", err)
	}
	return key, value, nil
}

// choice reads the oracle's flags.
func (f *flags) choice(c *cobra.Command) (oracle.Choice, error) {
	choice, err := oracle.Choose(f.oracle, f.reference, c.ErrOrStderr())
	choice.GojaWorker = gojaWorker
	return choice, err
}

// cached returns a folder of ours in the user's cache, or in the temporary folder if there is none.
func cached(name string) string {
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = os.TempDir()
	}
	return filepath.Join(cache, "kafkaparity", name)
}

// comparison reads the flags of a comparing command. replayArgs name one case to it.
func (f *flags) comparison(c *cobra.Command, replayArgs func(*diff.Case) []string) (job.Comparison, error) {
	choice, err := f.choice(c)
	if err != nil {
		return job.Comparison{}, err
	}
	ledger, err := corpus.Ledger()
	if err != nil {
		return job.Comparison{}, err
	}
	// Found out now, not when the work is done.
	if f.out != "" {
		if err := os.MkdirAll(f.out, 0o755); err != nil {
			return job.Comparison{}, fmt.Errorf("--out: %w", err)
		}
	}
	command := func(args ...string) string {
		c.Flags().Visit(func(flag *pflag.Flag) {
			switch flag.Name {
			case "oracle", "reference", "quirks", "key", "value", "framing":
				args = append(args, "--"+flag.Name, flag.Value.String())
			}
		})
		return "parity " + shellescape.QuoteCommand(args)
	}
	comparison := job.Comparison{
		Oracle: choice, Quirks: f.quirks, Ledger: ledger, Progress: progress(), FindingsDir: cached("findings"),
		Replay:     func(found *diff.Case) string { return command(replayArgs(found)...) },
		ReplayFile: func(path string) string { return command("run", "--case", path) },
	}
	if f.out != "" {
		comparison.FindingsDir = filepath.Join(f.out, "findings")
	}
	return comparison, nil
}

// progress draws a bar on a terminal, and nothing anywhere else.
func progress() func(done, total int) {
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return nil
	}
	bar := progressbar.NewOptions(1, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription("comparing"),
		progressbar.OptionShowCount(), progressbar.OptionClearOnFinish(), progressbar.OptionThrottle(50*time.Millisecond))
	return func(done, total int) {
		bar.ChangeMax(total)
		_ = bar.Set(done) // the bar is not worth failing for
	}
}

// conclude saves one report and prints the other, and turns it into an exit status.
func (f *flags) conclude(c *cobra.Command, shown, saved *diff.Report, places bool) error {
	if f.out != "" {
		if err := job.SaveReport(f.out, saved); err != nil {
			shown.MarkIncomplete("the report was not saved: %v", err)
		}
	}
	if err := shown.WriteText(c.OutOrStdout(), places); err != nil {
		return exit{diff.ExitIncomplete, err}
	}
	if code := shown.ExitCode(); code != diff.ExitClean {
		return exit{code: code}
	}
	return nil
}
