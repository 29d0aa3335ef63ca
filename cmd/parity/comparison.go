package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"al.essio.dev/pkg/shellescape"
	"github.com/spf13/cobra"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/impl/quirk"
	"github.com/kafkaparity/kafkaparity/internal/job"
	"github.com/kafkaparity/kafkaparity/internal/oracle"
	"github.com/kafkaparity/kafkaparity/internal/project"
	"github.com/kafkaparity/kafkaparity/reference/pbjs"
)

// choice reads the oracle's flags.
func (f *flags) choice(c *cobra.Command) (oracle.Choice, error) {
	choice, err := oracle.Choose(cmp.Or(f.oracle, string(oracle.Auto)), f.reference, c.ErrOrStderr())
	choice.GojaWorker = gojaWorker
	return choice, err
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
	if err := f.makeOut(); err != nil {
		return job.Comparison{}, err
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

// cached returns a folder of ours in the user's cache, or in the temporary folder if there is none.
func cached(name string) string {
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = os.TempDir()
	}
	return filepath.Join(cache, "kafkaparity", name)
}
