package triage

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz/shape"
)

// screenful is the most findings that are listed one by one unasked.
const screenful = 30

// List writes a line for each finding. Past a screenful, unless each is asked for, findings
// of one suite, place and kind share the line of the commonest, since they are mostly decided together.
func List(w io.Writer, r *diff.Report, findings []*diff.Finding, each bool) error {
	const width = 40
	if len(findings) == 0 {
		return nil
	}
	byGroup := func(a, b *diff.Finding) int {
		return cmp.Or(cmp.Compare(a.Suite, b.Suite), cmp.Compare(codecPlace(place(a)), codecPlace(place(b))), cmp.Compare(a.Kind, b.Kind))
	}
	findings = slices.SortedStableFunc(slices.Values(findings), func(a, b *diff.Finding) int { return cmp.Or(byGroup(a, b), cmp.Compare(b.Count, a.Count)) })
	grouped := !each && len(findings) > screenful
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "id\tcount\tat\tkind\tright\t%s\texpected\n", diff.Printable(findings[0].SideName()))
	for len(findings) > 0 {
		f, n := findings[0], 1
		for grouped && n < len(findings) && byGroup(f, findings[n]) == 0 {
			n++
		}
		id, at, count, fresh := f.ID, place(f), 0, 0
		for _, member := range findings[:n] {
			if count += member.Count; r.Baseline != nil && !slices.Contains(r.Baseline.Known, member.ID) {
				fresh++
			}
		}
		if n > 1 {
			id += " +" + strconv.Itoa(n-1)
		} else if f.Case != nil && f.Case.Probe == nil {
			at = strings.TrimSpace(at + " " + shape.TypeAt(f.Case, f.Difference))
		}
		if fresh > 0 {
			id += " (new)"
		}
		ours, theirs := f.Gist().Excerpts(width)
		cells := []string{id, strconv.Itoa(count), at, string(f.Kind), f.Right(), ours, theirs}
		for i := range cells {
			cells[i] = diff.Printable(cells[i])
		}
		fmt.Fprintln(table, strings.Join(cells, "\t"))
		findings = findings[n:]
	}
	if grouped {
		fmt.Fprintln(table, "+N is that many more of the same suite, place and kind: --suite, --at, --kind or --each lists them.")
	}
	return table.Flush()
}
