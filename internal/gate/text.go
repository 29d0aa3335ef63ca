package gate

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/kafkaparity/kafkaparity/diff"
)

// directions are in the order in which a reviewer should read them.
var directions = []struct{ judged, words string }{
	{string(diff.AgainstReference), "away from the judge"},
	{"neither", "wrong before and after"},
	{"", "with no judge"},
	{diff.SideCandidate, "toward the judge"},
}

// sentences sum up a gate's report, for every format.
func sentences(r *diff.Report) (said []string) {
	say := func(format string, args ...any) { said = append(said, fmt.Sprintf(format, args...)) }
	var moved, gone []string
	for _, b := range r.Gate.Bumps {
		switch {
		case b.Candidate == "":
			gone = append(gone, b.Name)
		case b.Pin == "":
			moved = append(moved, b.Name+" "+b.Candidate+" is new")
		default:
			moved = append(moved, b.Name+" "+b.Pin+" → "+b.Candidate)
		}
	}
	if len(gone) > 3 {
		gone = append(gone[:2], fmt.Sprintf("%d others", len(gone)-2))
	}
	if len(gone) > 0 {
		moved = append(moved, "no longer "+strings.Join(gone, " or "))
	}
	if len(moved) > 0 {
		say("versions: %s", strings.Join(moved, ", "))
	}
	if r.Gate.Control > 0 {
		say("control: the pin equals itself, over %d compared", r.Gate.Control)
	}
	found := changes(r)
	var counts []string
	for _, d := range directions {
		if n := len(judged(found, d.judged)); n > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", n, d.words))
		}
	}
	switch {
	case len(found) > 0 && found[0].ID == cannotLoad:
		say("the candidate moved: it is installed, and cannot load")
	case len(found) > 0:
		say("the candidate moved: %s", strings.Join(counts, ", "))
	case r.Complete && len(r.Stale) == 0:
		say("the candidate did not move")
	}
	if len(r.Stale) > 0 {
		say("ledger entries that went stale: %s", strings.Join(r.Stale, ", "))
	}
	onKafka := len(r.Suites) > 0 && r.Suites[0].Suite == diff.Broker
	switch own := len(r.Findings) - len(found); {
	case onKafka && own > 0:
		say("Go moved: on one release or both, it differs from franz-go or Kafka's Java client (findings: %d)", own)
	case onKafka && r.Complete:
		say("Go did not move: on both releases it equals franz-go and Kafka's Java client")
	case own > 0 && slices.Contains(r.Gate.Moved, sidePin):
		say("the pin moved: it no longer prints what was captured, and differs from Go (findings: %d)", own)
	case own > 0:
		say("Go moved: it differs from the pin, whatever the candidate does (findings: %d)", own)
	case r.Complete && r.Compared > 0:
		say("Go did not move: it equals the pin, but for the ledger")
	}
	return said
}

func judged(found []*diff.Finding, right string) []*diff.Finding {
	return slices.DeleteFunc(slices.Clone(found), func(f *diff.Finding) bool { return f.Judged != right })
}

// WriteText renders a gate's report for a terminal.
func WriteText(w io.Writer, r *diff.Report) error {
	var out bytes.Buffer
	line := func(indent, label, text string) {
		fmt.Fprintf(&out, "%s%-10s %s\n", indent, label, diff.Printable(text))
	}
	line("", "pin", r.Oracle.String())
	line("", "candidate", strings.Join(r.Gate.Candidates, ", "))
	out.WriteByte('\n')
	found := changes(r)
	for _, d := range directions {
		for _, f := range judged(found, d.judged) {
			if f.ID == cannotLoad {
				fmt.Fprintf(&out, "CHANGE %s\n    %s\n\n", f.ID, diff.Printable(diff.Excerpt(string(f.Subject), 0, 600)))
				continue
			}
			fmt.Fprintf(&out, "CHANGE %s, %s (differences: %d)\n  %s (%s)\n", f.ID, d.words, f.Count, diff.Printable(diff.Excerpt(f.Path, 0, 160)), f.Kind)
			now, before := f.Gist().Excerpts(160)
			line("    ", "pin", before)
			line("    ", "candidate", now)
			if f.Go != "" {
				line("    ", "go", map[string]string{diff.SideCandidate: "as the candidate", "reference": "as the pin", "neither": "as neither"}[f.Go])
			}
			if _, read, _ := f.Read(); f.Case != nil && f.Case.Field(read) != nil && f.Case.Field(read).Schema != "" {
				line("    ", "schema", diff.Excerpt(strings.Join(strings.Fields(f.Case.Field(read).Schema), " "), 0, 400))
			}
			if len(f.Payload) > 0 {
				line("    ", "payload", diff.Excerpt(fmt.Sprintf("% x", f.Payload), 0, 160))
			} else {
				line("    ", "input", diff.Excerpt(string(f.Input), 0, 400))
			}
			line("    ", "replay", f.Replay)
			out.WriteByte('\n')
		}
	}
	for _, f := range r.Findings {
		if f.Side != diff.SideCandidate {
			out.WriteString(f.String() + "\n")
		}
	}
	for _, note := range r.AllNotes() {
		fmt.Fprintln(&out, diff.Printable(note))
	}
	out.WriteString(r.IncompleteText())
	fmt.Fprintf(&out, "%s: changes %d, stale entries %d, compared %d, %.1f s\n", r.Status(), len(found), len(r.Stale), r.Compared, r.Seconds)
	_, err := out.WriteTo(w)
	return err
}
