package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"al.essio.dev/pkg/shellescape"
	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/term"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/impl/codec/frame"
	"github.com/kafkaparity/kafkaparity/impl/quirk"
	"github.com/kafkaparity/kafkaparity/internal/input"
	"github.com/kafkaparity/kafkaparity/internal/job"
	"github.com/kafkaparity/kafkaparity/internal/oracle"
	"github.com/kafkaparity/kafkaparity/internal/project"
	"github.com/kafkaparity/kafkaparity/internal/triage"
	"github.com/kafkaparity/kafkaparity/reference/pbjs"
)

// flags holds the flags that commands share. Each command adds the groups that it takes.
type flags struct {
	suites                    []string
	oracle, reference         string
	out                       string
	quirks                    quirk.Set
	key, value, framing       string
	subject, pbjs, projectDir string
	keepOwn                   bool
	candidates                []string
	// project is set once comparison has read it.
	project *project.Project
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
	f.addOwn(c)
	f.addSubject(c)
	f.addOut(c)
}

func (f *flags) addOut(c *cobra.Command) {
	c.Flags().StringVar(&f.out, "out", "", "write the report in every format, and the cases that fuzzing finds, in `DIR`")
}

func (f *flags) addProject(c *cobra.Command) {
	c.Flags().StringVar(&f.projectDir, "project", project.DefaultDir, "the `DIR` of your own cases, ledger and pin")
}

// addOwn adds the flags for what is the user's own.
func (f *flags) addOwn(c *cobra.Command) {
	f.addProject(c)
	c.Flags().StringVar(&f.pbjs, "pbjs", "", "give the reference its Protobuf decoders from `FILE`, which pbjs generated")
}

func (f *flags) addKeepPayloads(c *cobra.Command) {
	c.Flags().BoolVar(&f.keepOwn, "keep-payloads", false, "put the values of your project's events in the saved report too")
}

// withheld returns the report to save.
func (f *flags) withheld(r *diff.Report) *diff.Report {
	if f.keepOwn {
		return r
	}
	return project.Withhold(r)
}

func (f *flags) addSubject(c *cobra.Command) {
	c.Flags().StringVar(&f.subject, "subject", "", "compare the program that `COMMAND` starts, in place of Go")
}

// chosenSuites reads --suite. An outside subject has only those of the consumer.
func (f *flags) chosenSuites() ([]diff.Suite, error) {
	suites, err := diff.ParseSuites(f.suites)
	switch {
	case err != nil || f.subject == "":
		return suites, err
	case len(f.suites) > 0 && slices.ContainsFunc(suites, diff.Suite.Apart):
		return nil, fmt.Errorf("--subject takes only the suites %v", diff.ConsumerSuites())
	}
	return diff.OnlyConsumer(suites), nil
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
	key.Generated, value.Generated = f.pbjs != "" && key.Type == "protobuf", f.pbjs != "" && value.Type == "protobuf"
	if f.pbjs != "" && !key.Generated && !value.Generated {
		return key, value, errors.New("--pbjs needs --key or --value protobuf:FILE.proto:pkg.Message, which is what Go decodes with")
	}
	return key, value, nil
}

// choice reads the oracle's flags.
func (f *flags) choice(c *cobra.Command) (oracle.Choice, error) {
	choice, err := oracle.Choose(cmp.Or(f.oracle, string(oracle.Auto)), f.reference, c.ErrOrStderr())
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
	if err := f.readProject(c); err != nil {
		return job.Comparison{}, err
	}
	choice.Pin, choice.NeedLive = f.project.Pin, f.project.NeedsLive()
	if module := cmp.Or(f.pbjs, f.project.Module); module != "" {
		if choice.Generated, err = pbjs.Prepare(module, cached("pbjs")); err != nil {
			return job.Comparison{}, fmt.Errorf("the pbjs module: %w", err)
		}
	}
	var subject *oracle.Live
	if c.Flags().Changed("subject") {
		if f.quirks != quirk.None {
			return job.Comparison{}, errors.New("--quirks are Go's: an outside subject has none")
		}
		if subject, err = oracle.Outside(f.subject); err != nil {
			return job.Comparison{}, fmt.Errorf("--subject: %w", err)
		}
	}
	// Found out now, not when the work is done.
	if f.out != "" {
		if err := os.MkdirAll(f.out, 0o755); err != nil {
			return job.Comparison{}, fmt.Errorf("--out: %w", err)
		}
	}
	command := func(args ...string) string {
		return "parity " + shellescape.QuoteCommand(append(args, given(c, append(engineFlags(), "key", "value", "framing"))...))
	}
	comparison := job.Comparison{
		Oracle: choice, Quirks: f.quirks, Subject: subject, Ledger: f.project.Ledger, Progress: progress(), FindingsDir: cached("findings"),
		Replay:     func(found *diff.Case) string { return command(replayArgs(found)...) },
		ReplayFile: func(path string) string { return command("run", "--case", path) },
	}
	if f.out != "" {
		comparison.FindingsDir = filepath.Join(f.out, "findings")
	}
	return comparison, nil
}

func (f *flags) readProject(c *cobra.Command) (err error) {
	if _, err := os.Stat(f.projectDir); err != nil && c.Flags().Changed("project") && c.Annotations[makesProject] == "" {
		return fmt.Errorf("--project: %w", err)
	}
	f.project, err = project.Read(cmp.Or(f.projectDir, project.DefaultDir))
	return err
}

// makesProject annotates a command that makes the project's folder if there is none.
const makesProject = "makes-project"

// engineFlags are those that say what is compared with what.
func engineFlags() []string {
	return []string{"oracle", "reference", "quirks", "subject", "candidate", "pbjs", "project"}
}

// given returns those of the named flags that were given, as arguments.
func given(c *cobra.Command, names []string) (args []string) {
	c.Flags().Visit(func(flag *pflag.Flag) {
		if !slices.Contains(names, flag.Name) {
			return
		}
		values := []string{flag.Value.String()}
		if several, ok := flag.Value.(pflag.SliceValue); ok {
			values = several.GetSlice()
		}
		for _, value := range values {
			args = append(args, "--"+flag.Name, value)
		}
	})
	return args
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
	return f.concludeWith(c, shown, saved, func(w io.Writer) error { return shown.WriteText(w, places) })
}

func (f *flags) concludeWith(c *cobra.Command, shown, saved *diff.Report, write func(io.Writer) error) error {
	if f.project != nil && f.project.Summary() != "" {
		shown.Notes = append(slices.Clip(shown.Notes), f.project.Summary())
		saved.Notes = shown.Notes
	}
	if f.out != "" {
		if err := job.SaveReport(f.out, saved); err != nil {
			shown.MarkIncomplete("the report was not saved: %v", err)
		}
	}
	if err := triage.RememberRun(cached("triage"), f.out, saved, given(c, engineFlags())); err != nil && len(saved.Findings) > 0 {
		c.PrintErrf("parity: `parity triage` will need --report: %v\n", err)
	}
	if err := write(c.OutOrStdout()); err != nil {
		return exit{diff.ExitIncomplete, err}
	}
	if code := shown.ExitCode(); code != diff.ExitClean {
		return exit{code: code}
	}
	return nil
}
