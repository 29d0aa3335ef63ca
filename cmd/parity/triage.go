package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/internal/report"
	"github.com/kafkaparity/kafkaparity/internal/triage"
)

// A desk is a report under triage, and the flags that every triage command takes.
type desk struct {
	flags
	path   string
	filter triage.Filter
	report *diff.Report
}

func triageCommand() *cobra.Command {
	c := listCommand()
	c.Use, c.Short = "triage", "List, show, replay, shrink, accept and export a report's findings"
	c.Long = `List, show, replay, shrink, accept and export a report's findings.

The report is the one that was last made or opened in this folder, unless --report names
another, and the flags that you gave for it carry over. An ID can be cut short.`
	c.Args = onlySubcommands
	c.Example = "  parity triage list --report nightly\n  parity triage show avro-1a2b\n  parity triage replay avro-1a2b"
	c.AddCommand(listCommand(), showCommand(), replayCommand(), shrinkCommand(), acceptCommand(), addCommand(), exportCommand())
	return c
}

func (d *desk) addFlags(c *cobra.Command) *cobra.Command {
	c.Flags().StringVar(&d.path, "report", "", "the report.json, or its folder, at `PATH` (default: the last one)")
	d.addOracle(c)
	d.addOwn(c)
	d.addSubject(c)
	d.addCandidate(c)
	d.addQuirks(c)
	return c
}

func (d *desk) addFilter(c *cobra.Command) *cobra.Command {
	c.Flags().StringSliceVar(&d.filter.Suites, "suite", nil, "only findings of the suites `NAME,...`")
	c.Flags().StringSliceVar(&d.filter.Paths, "at", nil, "only findings at `PLACE,...`, such as value or headers")
	c.Flags().StringSliceVar(&d.filter.Kinds, "kind", nil, "only findings of the kinds `KIND,...`")
	c.Flags().StringSliceVar(&d.filter.Right, "right", nil, "only findings where `SIDE,...` is right")
	return d.addFlags(c)
}

// open reads the report, and takes on the flags that were given for it before and are not now.
func (d *desk) open(c *cobra.Command) (err error) {
	last := triage.Recall(cached("triage"))
	switch {
	case d.path == "" && last.Report == "":
		return errors.New("no run in this folder has left findings to triage: give --report")
	case d.path == "" || filepath.Clean(d.path) == last.Report:
		d.path = last.Report
		now := given(c, engineFlags())
		for pair := range slices.Chunk(last.Flags, 2) {
			if len(pair) == 2 && !slices.Contains(now, pair[0]) {
				err = errors.Join(err, c.Flags().Set(pair[0][len("--"):], pair[1]))
			}
		}
	default:
		last.Flags = nil
	}
	if err != nil {
		return err
	}
	if d.report, err = report.Load(d.path); err != nil {
		return err
	}
	// A flag that overrides the run's is for one look; one that fills a gap is kept.
	kept := slices.Clone(last.Flags)
	for pair := range slices.Chunk(given(c, engineFlags()), 2) {
		if !slices.Contains(last.Flags, pair[0]) {
			kept = append(kept, pair...)
		}
	}
	_ = triage.Remember(cached("triage"), triage.Memory{Report: filepath.Clean(d.path), Flags: kept}) // without it, --report is asked for
	return nil
}

// pick returns the findings of those ids, or with none, all that pass the filter.
func (d *desk) pick(c *cobra.Command, ids []string) (picked []*diff.Finding, err error) {
	if err := d.open(c); err != nil {
		return nil, err
	}
	if len(ids) == 0 {
		return d.filter.Apply(d.report.Findings), nil
	}
	for _, id := range ids {
		f, err := triage.Find(d.report, id)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(picked, f) {
			picked = append(picked, f)
		}
	}
	return d.filter.Apply(picked), nil
}

// undecided leaves out what the user's ledger has accepted since the report was made.
func (d *desk) undecided(c *cobra.Command, findings []*diff.Finding) ([]*diff.Finding, error) {
	if err := d.readProject(c); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(slices.Clone(findings), func(f *diff.Finding) bool { return triage.Accepted(d.project.Ledger, d.report, f) != nil }), nil
}

func listCommand() *cobra.Command {
	var d desk
	var each bool
	c := &cobra.Command{
		Use:   "list",
		Short: "List the findings that you have not accepted",
		Args:  cobra.NoArgs,
		RunE: func(c *cobra.Command, _ []string) error {
			picked, err := d.pick(c, nil)
			if err != nil {
				return err
			}
			open, err := d.undecided(c, picked)
			if err != nil {
				return err
			}
			out := c.OutOrStdout()
			if err := triage.List(out, d.report, open, each || d.filter.Given()); err != nil {
				return exit{diff.ExitIncomplete, err}
			}
			for _, id := range d.report.Stale {
				fmt.Fprintf(out, "stale ledger entry: %s\n", diff.Printable(id))
			}
			for _, reason := range d.report.Incomplete {
				fmt.Fprintf(out, "the run was incomplete: %s\n", diff.Printable(reason))
			}
			fmt.Fprintf(out, "%d of the %d findings in %s", len(open), len(d.report.Findings), d.path)
			if accepted := len(picked) - len(open); accepted > 0 {
				fmt.Fprintf(out, "; %d accepted since", accepted)
			}
			if fmt.Fprintln(out); len(open) > 0 {
				fmt.Fprintf(out, "next: parity triage show %s\n", slices.MaxFunc(open, func(a, b *diff.Finding) int { return a.Count - b.Count }).ID)
			}
			return nil
		},
	}
	c.Flags().BoolVar(&each, "each", false, "give each finding a line, however many there are")
	return d.addFilter(c)
}

func showCommand() *cobra.Command {
	var d desk
	return d.addFlags(&cobra.Command{
		Use:   "show ID...",
		Short: "Show a finding's smallest input, and what each engine gave",
		Args:  cobra.MinimumNArgs(1),
		RunE: func(c *cobra.Command, ids []string) error {
			picked, err := d.pick(c, ids)
			for _, f := range picked {
				if fmt.Fprintln(c.OutOrStdout(), f.Detail()); f.Case != nil {
					fmt.Fprintf(c.OutOrStdout(), "next: parity triage replay %s\n", f.ID)
				} else if d.report.Withheld {
					fmt.Fprintln(c.OutOrStdout(), triage.ErrWithheld)
				}
			}
			return err
		},
	})
}

func acceptCommand() *cobra.Command {
	var d desk
	var reason, name string
	var wide bool
	c := &cobra.Command{
		Use:         "accept [ID...] --reason TEXT",
		Short:       "Accept findings, by id or by filter, into your own ledger",
		Example:     "  parity triage accept avro-1a2b --reason 'No producer of ours writes this.'\n  parity triage accept --at headers --wide --id header-bytes --reason 'Our handlers decode headers.'",
		Annotations: map[string]string{makesProject: "yes"},
		RunE: func(c *cobra.Command, ids []string) error {
			if len(ids) == 0 && !d.filter.Given() {
				return errors.New("name the findings to accept, or pick them with --suite, --at, --kind or --right")
			}
			picked, err := d.pick(c, ids)
			if err == nil {
				picked, err = d.undecided(c, picked)
			}
			if err != nil {
				return err
			}
			if len(picked) == 0 {
				return errors.New("there is no such finding that you have not accepted")
			}
			entry, err := triage.Entry(d.report, picked, name, reason, wide)
			if err != nil {
				return err
			}
			path, err := d.project.AddEntry(entry)
			if err != nil {
				return err
			}
			fmt.Fprintf(c.OutOrStdout(), "accepted %d of the report's findings in %s, with the smallest case as its witness\n", len(picked), path)
			return nil
		},
	}
	c.Flags().StringVar(&reason, "reason", "", "the `TEXT` that says why this difference is acceptable")
	_ = c.MarkFlagRequired("reason") // it was just added
	c.Flags().StringVar(&name, "id", "", "the entry's `NAME` (default: its witness's finding)")
	c.Flags().BoolVar(&wide, "wide", false, "also accept any later finding of the same suites, places and kinds")
	return d.addFilter(c)
}

func addCommand() *cobra.Command {
	var d desk
	return d.addFlags(&cobra.Command{
		Use:         "add ID...",
		Short:       "Add a finding's case to your own corpus",
		Args:        cobra.MinimumNArgs(1),
		Annotations: map[string]string{makesProject: "yes"},
		RunE: func(c *cobra.Command, ids []string) error {
			picked, err := d.pick(c, ids)
			if err == nil {
				err = d.readProject(c)
			}
			if err != nil {
				return err
			}
			for _, f := range picked {
				if f.Case == nil {
					return fmt.Errorf("%s: %w", f.ID, triage.ErrWithheld)
				}
				path, err := d.project.AddCase(f.ID, fmt.Sprintf("Differed from the %s at %s (%s).", f.Against, f.Path, f.Kind), *f.Case)
				if err != nil {
					return err
				}
				fmt.Fprintf(c.OutOrStdout(), "added %s, which `parity run` and `parity gate` now run\n", path)
			}
			return nil
		},
	})
}
