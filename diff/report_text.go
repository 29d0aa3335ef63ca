package diff

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
)

// WriteText renders the report for a terminal. With places, it lists where each
// ledger entry applied; otherwise it only counts.
func (r *Report) WriteText(w io.Writer, places bool) error {
	var out bytes.Buffer
	if r.Subject != nil {
		fmt.Fprintf(&out, "subject: %s\n", Printable(r.SubjectName()))
	}
	fmt.Fprintf(&out, "oracle: %s\nquirks: %s\n\n", Printable(r.Oracle.String()), r.Quirks)
	if len(r.Suites) > 0 {
		table := tabwriter.NewWriter(&out, 0, 0, 3, ' ', 0)
		fmt.Fprintln(table, "suite\tcases\tequal\texplained\tunexplained")
		for _, s := range r.Suites {
			fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%d\n", Printable(string(s.Suite)), s.Cases, s.Equal, s.Explained, s.Unexplained)
		}
		if fmt.Fprintln(table); len(r.Explained) > 0 && !places {
			fmt.Fprintln(table, "explained by\tkind\tcases\tright")
			for _, e := range r.Explained {
				fmt.Fprintf(table, "%s\t%s\t%d\t%s\n", Printable(e.ID), Printable(string(e.Kind)), e.Cases, Printable(e.Right))
			}
			fmt.Fprintln(table)
		}
		if err := table.Flush(); err != nil {
			return err
		}
	}
	if places {
		for _, e := range r.Explained {
			r.writePlaces(&out, e)
		}
	}
	r.writeFindings(&out)
	for _, id := range r.Stale {
		fmt.Fprintf(&out, "STALE ledger entry %s: its witness no longer diverges that way. Remove the entry, or give it a witness that does.\n", Printable(id))
	}
	if f := r.Fuzz; f != nil {
		fmt.Fprintf(&out, "fuzz: seed %d, shard %s: %s in %s, %.0f a second; %s; %d inputs kept, %d loaded\n", f.Seed, Printable(f.Shard),
			plural(f.Compared, "record"), plural(f.Cases, "case"), float64(f.Compared)/max(f.Seconds, 0.001), plural(f.Behaviours, "behaviour"), f.Kept, f.Loaded)
	}
	for _, note := range r.AllNotes() {
		fmt.Fprintf(&out, "note: %s\n", Printable(note))
	}
	out.WriteString(r.IncompleteText())
	fmt.Fprintf(&out, "%s: %s in %s, %s, %.1f s\n", r.Status(),
		plural(r.Compared, "record"), plural(r.Cases, "case"), plural(len(r.Findings), "finding"), r.Seconds)
	_, err := out.WriteTo(w)
	return err
}

// IncompleteText renders the reasons for which the run is incomplete, for a terminal.
func (r *Report) IncompleteText() string {
	var out strings.Builder
	for _, reason := range r.Incomplete {
		label := "INCOMPLETE:"
		for text := range strings.Lines(reason) {
			fmt.Fprintln(&out, label, Printable(strings.TrimRight(text, "\n")))
			label = " "
		}
	}
	return out.String()
}

// AllNotes returns what was skipped, and then the notes.
func (r *Report) AllNotes() (notes []string) {
	for _, reason := range slices.Sorted(maps.Keys(r.Skipped)) {
		notes = append(notes, fmt.Sprintf("%s skipped: %s", plural(r.Skipped[reason], "case"), reason))
	}
	return append(notes, r.Notes...)
}

// writeFindings describes the first findings, and gives each of the rest a line.
func (r *Report) writeFindings(out *bytes.Buffer) {
	const described = 20
	listed := r.Listed()
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for i, f := range listed {
		heading := strings.ToUpper(strings.TrimSpace(string(f.State) + " finding"))
		if i < described && (f.State == "" || f.State == StateNew) {
			out.WriteString(f.text(heading, false) + "\n")
			continue
		}
		fmt.Fprintf(table, "%s\t%s\t%d\t%s\t%s\n", heading, f.ID, f.Count, Printable(string(f.Kind)), Printable(Excerpt(f.Path, 0, 60)))
		if i == len(listed)-1 {
			fmt.Fprintln(table, "`parity triage show ID` describes a finding.")
			fmt.Fprintln(table)
		}
	}
	_ = table.Flush() // a buffer takes everything
	if b := r.Baseline; b != nil {
		fmt.Fprintf(out, "against the baseline: %d new, %d known, %d gone\n", len(r.Findings)-len(b.Known), len(b.Known), len(b.Gone))
	}
}

func (id Identity) String() string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(id.Packages)) {
		parts = append(parts, name+" "+id.Packages[name])
	}
	if id.Node != "" {
		parts = append(parts, "Node "+id.Node)
	}
	if len(parts) == 0 {
		return id.Name
	}
	return id.Name + " (" + strings.Join(parts, ", ") + ")"
}

// writePlaces lists a difference that takes several entries under the first of them.
func (r *Report) writePlaces(out *bytes.Buffer, e *Explained) {
	const shown = 50
	fmt.Fprintf(out, "%s %s explains %s (right: %s)\n  %s\n", e.Kind, e.ID, plural(e.Count, "difference"), e.Right, e.Why)
	listed, heading := e.Places[:min(len(e.Places), shown)], ""
	for _, place := range listed {
		next := "  in " + Printable(place.Case)
		if place.Quirks != r.Quirks {
			next += ", with quirks " + place.Quirks.String()
		}
		if others := slices.DeleteFunc(slices.Clone(place.Entries), func(id string) bool { return id == e.ID }); len(others) > 0 {
			next += ", together with " + strings.Join(others, " and ")
		}
		first := place.Entries[0] == e.ID
		if !first {
			next += ": see above"
		}
		if next != heading {
			heading = next
			fmt.Fprintln(out, heading)
		}
		if first {
			if place.write(out); place.Judged != "" {
				line(out, "right", place.Judged+", says the judge")
			}
		}
	}
	if e.Count > len(listed) {
		fmt.Fprintf(out, "  and %d more\n", e.Count-len(listed))
	}
	out.WriteByte('\n')
}

// String renders the finding for a terminal.
func (f *Finding) String() string { return f.text("FINDING", false) }

// Detail is String with each engine's whole value, and the input taken apart.
func (f *Finding) Detail() string { return f.text("FINDING", true) }

func (f *Finding) text(heading string, detail bool) string {
	var out bytes.Buffer
	title := fmt.Sprintf("%s %s: %s from the %s", heading, f.ID, plural(f.Count, "difference"), f.Against)
	if f.Against == AgainstGo {
		title = strings.TrimSuffix(title, "the go") + "Go, where the reference is known to be wrong"
	}
	if f.Oracle != "" && f.Against != AgainstJudge {
		title += " (" + f.Oracle + ")"
	}
	if !f.Suite.Apart() && f.Side == "" {
		title += ", with quirks " + f.Quirks.String()
	}
	out.WriteString(Printable(title) + "\n")
	f.write(&out)
	line(&out, "right", f.Right()+": "+f.Why())
	if f.Case != nil {
		line(&out, "case", f.Case.Name)
	}
	if detail {
		for _, side := range f.Sides {
			if side.Marked == "" {
				block(&out, side.Engine+" has nothing at that path in", string(side.Before))
			} else if side.Before+side.After != "" || side.Engine != f.SideName() && side.Engine != f.OtherName() {
				block(&out, side.Engine+" gives", string(side.Before+"»"+side.Marked+"«"+side.After))
			}
		}
		for _, input := range f.Inputs() {
			block(&out, input.Name, string(input.Text))
		}
	} else if f.Case != nil {
		f.Case.Key.write(&out, "key")
		f.Case.Value.write(&out, "value")
		line(&out, "input", Excerpt(string(f.Input), 0, 1000))
	}
	line(&out, "replay", f.Replay)
	return out.String()
}

func (f Field) write(out *bytes.Buffer, label string) {
	if f.Type != "" {
		line(out, label, strings.Join(strings.Fields(f.Type+" "+f.Message+" "+Excerpt(f.Schema, 0, 1000)), " "))
	}
}

// Excerpts shortens the two sides to about width bytes around the first that differs.
func (d Difference) Excerpts(width int) (subject, other string) {
	same := commonPrefix(string(d.Subject), string(d.Other))
	return Excerpt(string(d.Subject), same, width), Excerpt(string(d.Other), same, width)
}

func (d Divergence) write(out *bytes.Buffer) {
	const width = 200
	fmt.Fprintf(out, "  %s\n", Printable(fmt.Sprintf("%s (%s)", Excerpt(d.Path, 0, width), d.Kind)))
	if ours, theirs := d.Excerpts(width); ours+theirs != "" {
		line(out, d.SideName(), ours)
		line(out, string(d.Against), theirs)
	}
	// The eye cannot find a small change in a long value.
	if same := commonPrefix(string(d.Subject), string(d.Other)); same > 40 {
		line(out, "differ", fmt.Sprintf("from byte %d, of %d and %d", same, len(d.Subject), len(d.Other)))
	}
}

func block(out *bytes.Buffer, label, text string) {
	fmt.Fprintf(out, "    %s:\n", Printable(label))
	for text := range strings.Lines(text) {
		fmt.Fprintf(out, "        %s\n", Printable(strings.TrimRight(text, "\n")))
	}
}

func line(out *bytes.Buffer, label, text string) {
	fmt.Fprintf(out, "    %-10s %s\n", Printable(label), Printable(text))
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}
