package triage

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz/shape"
	"github.com/kafkaparity/kafkaparity/impl/quirk"
	"github.com/kafkaparity/kafkaparity/internal/job"
	"github.com/kafkaparity/kafkaparity/internal/subject"
)

// A Bench is the engines that a case is replayed on.
type Bench struct {
	job.Comparison
	// CandidateDir holds the node_modules of a gate's candidate, if that is the subject and has its own.
	CandidateDir string
}

// A Replay is a case run again, with a diagnosis of each finding that it shows.
type Replay struct {
	job.Replayed
	Diagnoses []Diagnosis
}

// A Diagnosis is what each engine gives where a finding lies, and what follows from that.
type Diagnosis struct {
	Finding *diff.Finding
	// Answers are an engine's name and what it gives.
	Answers [][2]string
	Cause   []string
}

// Replay runs a case. If it still shows the finding id, only that one is diagnosed.
func (b Bench) Replay(ctx context.Context, c *diff.Case, id string) (*Replay, error) {
	replayed, err := job.Replay(ctx, b.Comparison, c)
	if err != nil {
		return nil, err
	}
	r, findings := &Replay{Replayed: replayed}, replayed.Findings
	if i := slices.IndexFunc(findings, func(f *diff.Finding) bool { return f.ID == id }); i >= 0 {
		findings = findings[i : i+1]
	}
	var pinned *diff.Observation
	var pinDir string
	if !c.Suite.Apart() && len(findings) > 0 && (b.Oracle.Reference != "" || b.CandidateDir != "") {
		pinned, pinDir = b.askPin(ctx, c)
	}
	for _, f := range findings {
		d := Diagnosis{Finding: f}
		d.diagnose(ctx, b, replayed, pinned, pinDir)
		r.Diagnoses = append(r.Diagnoses, d)
	}
	return r, ctx.Err()
}

// askPin is for a second opinion, so a pin that cannot be had is no failure.
func (b Bench) askPin(ctx context.Context, c *diff.Case) (*diff.Observation, string) {
	choice := b.Oracle
	if b.CandidateDir == "" {
		choice.Reference = ""
	}
	live, err := choice.Locate(ctx)
	if err != nil {
		return nil, ""
	}
	started, err := live.Start(ctx, 1)
	if err != nil {
		return nil, ""
	}
	defer started.Close()
	seen, err := started.Observe(ctx, []*diff.Case{c})
	if err != nil {
		return nil, ""
	}
	return &seen[0], live.Dir()
}

func goWith(ctx context.Context, c *diff.Case, quirks quirk.Set) diff.Observation {
	seen, _ := subject.With(quirks).Observe(ctx, []*diff.Case{c}) // it fails only if ctx ends
	return seen[0]
}

func (d *Diagnosis) say(format string, args ...any) {
	d.Cause = append(d.Cause, fmt.Sprintf(format, args...))
}

func (d *Diagnosis) diagnose(ctx context.Context, b Bench, replayed job.Replayed, pinned *diff.Observation, pinDir string) {
	f, v, all := d.Finding, replayed.Verdict, quirk.All|replayed.Oracle.Quirks
	answer := func(engine string, o diff.Observation) {
		if text, ok := o.At(f.Difference); ok {
			d.Answers = append(d.Answers, [2]string{engine, text})
		}
	}
	if f.Suite.Apart() {
		answer("go", v.Subject)
		answer(f.OtherName(), v.Reference)
		answer("judge", v.Judge)
		d.say("%s: %s", verdictOn(f), f.Why())
		return
	}
	plain, exact := goWith(ctx, v.Case, quirk.None), goWith(ctx, v.Case, all)
	if f.Side != "" {
		answer(f.Side, v.Subject)
	}
	answer("go", plain)
	answer("go, all quirks", exact)
	if b.Exact {
		answer("pin", v.Reference)
	} else if answer("reference", v.Reference); pinned != nil {
		answer("pin", *pinned)
	}
	if opinion, ok := v.Judge.Opinion(f.Step()); ok && !strings.HasPrefix(f.Inner(), "(") {
		answer("judge", diff.Observation{Steps: []diff.Step{opinion}})
	}

	d.say("%s: %s", verdictOn(f), f.Why())
	switch {
	case f.Side == diff.SideCandidate:
		d.Cause = append(d.Cause, changedFiles(pinDir, b.CandidateDir)...)
	case f.Side != "":
	case pinned != nil && !pinned.Agrees(v.Reference, f.Difference) && exact.Agrees(*pinned, f.Difference):
		d.say("the reference in %s moved: the pin gives what Go does", b.Oracle.Reference)
		d.Cause = append(d.Cause, changedFiles(pinDir, b.Oracle.Reference)...)
	case f.Judged == "go":
		d.say("this is a defect of the reference that no quirk reproduces: `parity triage export %s` writes a script that shows it", f.ID)
	default:
		d.say("Go's fault is in %s", whereInGo(f))
		var involved []string
		for q := range all.Each() {
			if q != quirk.PayloadInErrors && !goWith(ctx, v.Case, all&^q).Agrees(exact, f.Difference) {
				involved = append(involved, q.String())
			}
		}
		if len(involved) > 0 {
			d.say("the quirks that bear on it: %s", strings.Join(involved, ", "))
		} else if plain.Agrees(exact, f.Difference) {
			d.say("no quirk bears on it, so users meet it by default")
		}
	}
}

func verdictOn(f *diff.Finding) string {
	switch right := f.Right(); right {
	case "unknown":
		return "who is right is unknown"
	case "neither":
		return "neither is right"
	default:
		return right + " is right"
	}
}

func whereInGo(f *diff.Finding) string {
	where := "impl/codec/" + string(f.Suite)
	switch f.Suite {
	case diff.Consumer:
		where = "impl/consumer"
	case diff.JSON:
		where += " or impl/value"
	default:
	}
	if kind := shape.TypeAt(f.Case, f.Difference); kind != "" {
		where += ", where it reads the type " + kind
	}
	return where
}

// WriteText renders the replay for a terminal.
func (r *Replay) WriteText(w io.Writer) error {
	var out bytes.Buffer
	line := func(label, text string) {
		fmt.Fprintf(&out, "    %-15s %s\n", diff.Printable(label), diff.Printable(text))
	}
	if !r.Case.Suite.Apart() {
		fmt.Fprintf(&out, "oracle: %s\n\n", diff.Printable(r.Oracle.String()))
	}
	for _, d := range r.Diagnoses {
		f := d.Finding
		fmt.Fprintf(&out, "%s: %s\n", f.ID, diff.Printable(fmt.Sprintf("%s (%s)", diff.Excerpt(f.Path, 0, 200), f.Kind)))
		ours, theirs := f.Excerpts(200)
		// Where the engines' answers are long, the finding's own two show the place that differs.
		if len(d.Answers) == 0 || len(f.Subject) > 200 || len(f.Other) > 200 || f.Kind == diff.KindOrder {
			line(f.SideName(), ours)
			line(f.OtherName(), theirs)
			out.WriteString("  in full:\n")
		}
		for _, answer := range d.Answers {
			line(answer[0], diff.Excerpt(answer[1], 0, 200))
		}
		for _, sentence := range d.Cause {
			fmt.Fprintf(&out, "  %s\n", diff.Printable(sentence))
		}
		out.WriteByte('\n')
	}
	var entries []string
	for _, d := range r.Explained {
		entries = append(entries, d.Entries...)
	}
	switch {
	case r.Skipped != "":
		fmt.Fprintf(&out, "the subject skipped this case: %s\n", diff.Printable(r.Skipped))
	case len(r.Diagnoses) > 0:
	case len(entries) > 0:
		fmt.Fprintf(&out, "no finding: the ledger explains what differs (%s)\n", strings.Join(set(entries), ", "))
	default:
		out.WriteString("no finding: the engines agree\n")
	}
	_, err := out.WriteTo(w)
	return err
}
