package report

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/kafkaparity/kafkaparity/diff"
)

// GitHub takes 65,536 characters in an issue or a comment. These keep a report well within that.
const (
	markdownBytes = 55_000
	markdownRows  = 50
	markdownNotes = 20
)

// writeMarkdown puts whatever comes from the report in code, where no mention, link or markup takes effect.
func writeMarkdown(w io.Writer, r *diff.Report) error {
	var out bytes.Buffer
	fmt.Fprintf(&out, "## %s: %s\n\n%s\n\n", r.Status(), code("parity "+r.Command), summary(r))
	fmt.Fprintf(&out, "Subject %s, oracle %s, quirks %s.\n\n", code(r.SubjectName()), code(r.Oracle.String()), code(r.Quirks.String()))
	list(&out, "**Incomplete**, because:", r.Incomplete)
	list(&out, "**Stale ledger entries**, whose witnesses no longer diverge that way:", r.Stale)
	markdownMatrix(&out, matrixOf(r))
	if text := outlook(r.Fuzz); text != "" {
		out.WriteString(text + "\n\n")
	}
	list(&out, "Notes:", r.AllNotes())
	markdownFindings(&out, r)
	_, err := out.WriteTo(w)
	return err
}

func markdownMatrix(out *bytes.Buffer, m matrix) {
	if len(m.Rows) == 0 {
		return
	}
	out.WriteString("| suite | cases |")
	for _, engine := range m.Engines {
		fmt.Fprintf(out, " against %s |", code(engine))
	}
	out.WriteString("\n|---|--:|" + strings.Repeat("---|", len(m.Engines)) + "\n")
	for _, row := range m.Rows {
		fmt.Fprintf(out, "| %s | %s |", code(string(row.Suite)), number(row.Cases))
		for _, c := range row.Cells {
			switch {
			case c.Cases == 0:
				out.WriteString(" |")
			case c.Unexplained > 0:
				fmt.Fprintf(out, " **%s unexplained** of %s |", number(c.Unexplained), number(c.Cases))
			default:
				fmt.Fprintf(out, " %s equal, %s explained |", number(c.Equal), number(c.Explained))
			}
		}
		out.WriteByte('\n')
	}
	out.WriteByte('\n')
}

func markdownFindings(out *bytes.Buffer, r *diff.Report) {
	listed := r.Listed()
	if len(listed) == 0 {
		return
	}
	out.WriteString("### Findings\n\n| id | differs | at | right | count |\n|---|---|---|---|--:|\n")
	rows := listed[:min(len(listed), markdownRows)]
	for _, f := range rows {
		fmt.Fprintf(out, "| %s %s | %s | %s | %s | %s |\n", code(f.ID), f.State, code(string(f.Kind)), code(f.Path), code(f.Right()), number(f.Count))
	}
	out.WriteByte('\n')
	shown := 0
	for _, f := range rows {
		if f.State == diff.StateGone {
			continue
		}
		details := fmt.Sprintf("<details><summary>\n\n%s %s\n\n</summary>\n\n%s\n</details>\n\n", code(f.ID), f.State, fenced(f.Detail()))
		if out.Len()+len(details) > markdownBytes {
			break
		}
		out.WriteString(details)
		shown++
	}
	if shown < len(r.Findings) || len(rows) < len(listed) {
		fmt.Fprintf(out, "This lists %s of %s and describes %s. `report.html` has them all.\n", number(len(rows)), number(len(listed)), number(shown))
	}
}

func list(out *bytes.Buffer, title string, items []string) {
	if len(items) == 0 {
		return
	}
	var shown []string
	for _, item := range items[:min(len(items), markdownNotes)] {
		shown = append(shown, diff.Excerpt(item, 0, 400))
	}
	if len(items) > len(shown) {
		shown = append(shown, fmt.Sprintf("and %s more", number(len(items)-len(shown))))
	}
	fmt.Fprintf(out, "%s\n\n%s\n", title, fenced(lines(shown)))
}

var backticks = regexp.MustCompile("`+")

// fenced returns a code block that nothing in text can end.
func fenced(text string) string {
	fence := "```"
	for _, run := range backticks.FindAllString(text, -1) {
		fence = max(fence, run+"`")
	}
	return fence + "text\n" + strings.TrimSuffix(text, "\n") + "\n" + fence + "\n"
}

// code returns a code span that is safe in a table too. Renderers disagree on a
// backslash before a bar, so the two delimiters are spelt as JSON would escape them.
func code(text string) string {
	return "`" + cmp.Or(strings.NewReplacer("`", `\u0060`, "|", `\u007c`).Replace(diff.Printable(diff.Excerpt(text, 0, 160))), " ") + "`"
}
