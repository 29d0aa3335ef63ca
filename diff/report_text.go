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
	"unicode/utf8"
)

// WriteText renders the report for a terminal. With places, it lists where each
// ledger entry applied; otherwise it only counts.
func (r *Report) WriteText(w io.Writer, places bool) error {
	var out bytes.Buffer
	fmt.Fprintf(&out, "oracle: %s\nquirks: %s\n\n", r.Oracle, r.Quirks)
	if len(r.Suites) > 0 {
		table := tabwriter.NewWriter(&out, 0, 0, 3, ' ', 0)
		fmt.Fprintln(table, "suite\tcases\tequal\texplained\tunexplained")
		for _, s := range r.Suites {
			fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%d\n", s.Suite, s.Cases, s.Equal, s.Explained, s.Unexplained)
		}
		if fmt.Fprintln(table); len(r.Explained) > 0 && !places {
			fmt.Fprintln(table, "explained by\tkind\tcases\tright")
			for _, e := range r.Explained {
				fmt.Fprintf(table, "%s\t%s\t%d\t%s\n", e.ID, e.Kind, e.Cases, e.Right)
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
	for _, f := range r.Findings {
		out.WriteString(f.String() + "\n")
	}
	for _, id := range r.Stale {
		fmt.Fprintf(&out, "STALE ledger entry %s: its witness no longer diverges that way. Remove the entry, or give it a witness that does.\n", id)
	}
	if f := r.Fuzz; f != nil {
		fmt.Fprintf(&out, "fuzz: seed %d, shard %s: %s in %s, %.0f a second; %s; %d inputs kept, %d loaded\n", f.Seed, f.Shard,
			plural(f.Compared, "record"), plural(f.Cases, "case"), float64(f.Compared)/max(f.Seconds, 0.001), plural(f.Behaviours, "behaviour"), f.Kept, f.Loaded)
	}
	for _, note := range r.Notes {
		fmt.Fprintf(&out, "note: %s\n", note)
	}
	for _, reason := range r.Incomplete {
		fmt.Fprintf(&out, "INCOMPLETE: %s\n", reason)
	}
	fmt.Fprintf(&out, "%s: %s in %s, %s, %.1f s\n", [...]string{"PASS", "FAIL", "", "INCOMPLETE"}[r.ExitCode()],
		plural(r.Compared, "record"), plural(r.Cases, "case"), plural(len(r.Findings), "finding"), r.Seconds)
	_, err := out.WriteTo(w)
	return err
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
			place.write(out)
		}
	}
	if e.Count > len(listed) {
		fmt.Fprintf(out, "  and %d more\n", e.Count-len(listed))
	}
	out.WriteByte('\n')
}

// String renders the finding for a terminal.
func (f *Finding) String() string {
	var out bytes.Buffer
	fmt.Fprintf(&out, "FINDING %s: %s from the %s, with quirks %s\n", f.ID, plural(f.Count, "difference"), f.Against, f.Quirks)
	f.write(&out)
	if f.Judged == "" {
		line(&out, "right", "no judge can say")
	}
	if f.Case != nil {
		line(&out, "case", f.Case.Name)
		f.Case.Key.write(&out, "key")
		f.Case.Value.write(&out, "value")
		line(&out, "input", excerpt(string(f.Input), 0, 1000))
	}
	line(&out, "replay", f.Replay)
	return out.String()
}

func (f Field) write(out *bytes.Buffer, label string) {
	if f.Type != "" {
		line(out, label, strings.Join(strings.Fields(f.Type+" "+f.Message+" "+excerpt(f.Schema, 0, 1000)), " "))
	}
}

func (d Divergence) write(out *bytes.Buffer) {
	const width = 200
	ours, theirs := string(d.Subject), string(d.Other)
	same := 0
	for same < min(len(ours), len(theirs)) && ours[same] == theirs[same] {
		same++
	}
	fmt.Fprintf(out, "  %s (%s)\n", Printable(excerpt(d.Path, 0, width)), d.Kind)
	line(out, "go", excerpt(ours, same, width))
	line(out, string(d.Against), excerpt(theirs, same, width))
	if d.Judged != "" {
		line(out, "right", d.Judged+", says the judge")
	}
}

func line(out *bytes.Buffer, label, text string) {
	fmt.Fprintf(out, "    %-10s %s\n", label, Printable(text))
}

// excerpt shortens text to about width bytes that include the one at focus.
func excerpt(text string, focus, width int) string {
	start := 0
	if len(text) > width && focus > width/2 {
		start = focus - width/2
	}
	end := min(start+width, len(text))
	for start > 0 && !utf8.RuneStart(text[start]) {
		start--
	}
	for end < len(text) && !utf8.RuneStart(text[end]) {
		end++
	}
	return strings.Repeat("…", min(start, 1)) + text[start:end] + strings.Repeat("…", min(len(text)-end, 1))
}

// Printable escapes whatever a terminal would act on or hide.
func Printable(text string) string {
	var out strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if strconv.IsPrint(r) && (r != utf8.RuneError || size > 1) {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.Quote(text[:size]), `"`))
		}
		text = text[size:]
	}
	return out.String()
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}
