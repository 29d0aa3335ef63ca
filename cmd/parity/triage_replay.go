package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/internal/job"
	"github.com/kafkaparity/kafkaparity/internal/oracle"
	"github.com/kafkaparity/kafkaparity/internal/triage"
)

// bench returns the engines on which findings can be seen again, and a gate's candidate as an oracle.
func (d *desk) bench(c *cobra.Command, findings ...*diff.Finding) (b triage.Bench, candidate oracle.Choice, err error) {
	for _, f := range findings {
		switch {
		case f.Case == nil:
			return b, candidate, fmt.Errorf("%s: %w", f.ID, triage.ErrWithheld)
		case f.Side == diff.SideSubject && d.subject == "", f.Side == diff.SideCandidate && len(d.candidates) == 0:
			return b, candidate, fmt.Errorf("give --%s, since nothing that a report names is run unasked. The run's command was like this:\n  %s", f.Side, diff.Printable(f.Replay))
		}
	}
	if d.report != nil && d.subject == "" && !c.Flags().Changed("quirks") {
		d.quirks = d.report.Quirks
	}
	b.Comparison, err = d.comparison(c, func(found *diff.Case) []string { return []string{"triage", "replay", "--case", found.Name} })
	if err != nil || len(d.candidates) == 0 {
		return b, b.Oracle, err
	}
	asked, err := d.candidate(b.Oracle)
	switch {
	case err != nil:
		return b, candidate, err
	case d.subject != "":
		return b, candidate, errors.New("give --subject or --candidate, not both")
	case asked.Kafka != "":
		return b, candidate, errors.New("a change in Kafka is seen again by running the gate")
	}
	if candidate, err = asked.Install(c.Context(), b.Oracle); err == nil {
		b.Subject, err = candidate.Locate(c.Context())
	}
	if err != nil {
		return b, candidate, exit{diff.ExitIncomplete, fmt.Errorf("the candidate cannot be installed: %w", err)}
	}
	b.Exact, b.CandidateDir = true, candidate.Reference
	return b, candidate, nil
}

// oneCase returns the case of that name in the corpus, the ledger or the project, or in that file.
func (d *desk) oneCase(name string) (*diff.Case, error) {
	own, err := d.project.Cases()
	if err != nil {
		return nil, err
	}
	selected, err := job.Select(d.project.Ledger, diff.Suites(), name, own...)
	if err != nil {
		selected, err = job.SelectFile(name)
	}
	if err != nil {
		return nil, err
	}
	cases := slices.Concat(selected.Cases, selected.Witnesses)
	if len(cases) > 1 {
		return nil, fmt.Errorf("%s is a table of %d cases: `parity run --case` runs those", name, len(cases))
	}
	return cases[0], nil
}

func replayCommand() *cobra.Command {
	var d desk
	var name string
	c := &cobra.Command{
		Use:   "replay ID | --case NAME",
		Short: "Run a finding's case on every engine, and say whose fault it is",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(c *cobra.Command, ids []string) (err error) {
			if (name == "") == (len(ids) == 0) {
				return errors.New("give a finding's id, or --case")
			}
			var picked []*diff.Finding
			if name == "" {
				if picked, err = d.pick(c, ids); err != nil {
					return err
				}
			}
			bench, _, err := d.bench(c, picked...)
			if err != nil {
				return err
			}
			earlier := new(diff.Finding)
			if name == "" {
				earlier = picked[0]
			} else if earlier.Case, err = d.oneCase(name); err != nil {
				return err
			}
			replay, err := bench.Replay(c.Context(), earlier.Case, earlier.ID)
			if err == nil {
				err = replay.WriteText(c.OutOrStdout())
			}
			switch {
			case err != nil:
				return exit{diff.ExitIncomplete, err}
			case replay.Skipped != "":
				return exit{code: diff.ExitIncomplete}
			case len(replay.Diagnoses) > 0:
				return exit{code: diff.ExitFindings}
			case earlier.Replay != "":
				fmt.Fprintf(c.OutOrStdout(), "If nothing was fixed or accepted since, the run had other engines:\n  %s\n  %s\n", diff.Printable(d.report.Oracle.String()), diff.Printable(earlier.Replay))
			}
			return nil
		},
	}
	c.Flags().StringVar(&name, "case", "", "replay the case or case file `NAME`, with no report")
	return d.addFlags(c)
}

func shrinkCommand() *cobra.Command {
	var d desk
	return d.addFilter(&cobra.Command{
		Use:   "shrink [ID...]",
		Short: "Make findings' cases smaller, join those with one cause, and rewrite the report",
		RunE: func(c *cobra.Command, ids []string) error {
			picked, err := d.pick(c, ids)
			if err == nil {
				picked, err = d.undecided(c, picked)
			}
			if err != nil {
				return err
			}
			bench, _, err := d.bench(c, picked...)
			if err != nil {
				return err
			}
			shrunk, became, failure := job.Shrink(interruptible(c), bench.Comparison, picked)
			for _, f := range picked {
				i := slices.IndexFunc(shrunk, func(s *diff.Finding) bool { return s.ID == became[f.ID] })
				switch {
				case i < 0 && failure == nil:
					fmt.Fprintf(c.OutOrStdout(), "%s: its case no longer shows it\n", f.ID)
				case i < 0:
				case shrunk[i].ID != f.ID:
					fmt.Fprintf(c.OutOrStdout(), "%s: follows from %s\n", f.ID, shrunk[i].ID)
				default:
					fmt.Fprintf(c.OutOrStdout(), "%s: from %d bytes to %d\n", f.ID, f.Case.Size(), shrunk[i].Case.Size())
				}
			}
			replay := func(file string) string { return bench.Comparison.Replay(&diff.Case{Name: file}) }
			if err := errors.Join(failure, triage.Replace(d.report, d.path, shrunk, became, replay)); err != nil {
				return exit{diff.ExitIncomplete, err}
			}
			fmt.Fprintf(c.OutOrStdout(), "findings now in %s: %d\n", d.path, len(d.report.Findings))
			return nil
		},
	})
}

func exportCommand() *cobra.Command {
	var d desk
	return d.addFlags(&cobra.Command{
		Use:     "export ID",
		Short:   "Print a stand-alone Node script that shows a defect of the reference",
		Long:    "Print a stand-alone Node script that shows a defect of the reference.\n\nID is a finding, or an entry of the ledger.",
		Example: "  parity triage export avro-long-float > repro.cjs",
		Args:    cobra.ExactArgs(1),
		RunE: func(c *cobra.Command, ids []string) error {
			if err := d.readProject(c); err != nil {
				return err
			}
			var one *diff.Case
			var about string
			var picked []*diff.Finding
			if entry := d.project.Ledger.Find(ids[0]); entry != nil {
				one, about = &entry.Witness, entry.Why
			} else {
				var err error
				if picked, err = d.pick(c, ids); err != nil {
					return fmt.Errorf("the ledger has no entry %q, and %w", ids[0], err)
				}
				f := picked[0]
				if one = f.Case; one == nil {
					return fmt.Errorf("%s: %w", f.ID, triage.ErrWithheld)
				}
				about = fmt.Sprintf("The Kafka consumer misreads this %s record.", cmp.Or(one.Value.Type, one.Key.Type, "text"))
				picked = slices.DeleteFunc(picked, func(f *diff.Finding) bool { return f.Side == diff.SideSubject })
			}
			bench, reference, err := d.bench(c, picked...)
			if err != nil {
				return err
			}
			// Of the pin and a candidate, the defect is in the one that the judge is against.
			if len(picked) == 0 || picked[0].Judged != diff.SideCandidate {
				bench.Oracle = reference
			}
			err = triage.Export(c.Context(), c.OutOrStdout(), bench.Comparison, one, about)
			if _, ok := errors.AsType[triage.UnavailableError](err); ok {
				return exit{diff.ExitIncomplete, err}
			}
			return err
		},
	})
}
