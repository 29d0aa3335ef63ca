package report_test

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	goldhtml "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz/shape"
	"github.com/kafkaparity/kafkaparity/internal/report"
)

var formats = []string{"text", "markdown", "junit", "html", "json"}

// saying puts text wherever a report can hold a user's.
func saying(t *testing.T, text string) *diff.Report {
	t.Helper()
	r := reportOn(t, caseOf(diff.JSON, text), caseOf(diff.Wire, text))
	r.Notes, r.Skipped, r.Oracle.Node, r.Findings[0].Replay = []string{text}, map[string]int{text: 1}, text, text
	r.MarkIncomplete("%s", text)
	return r
}

// structure returns a page's elements with their attributes' names, and its text outside code.
func structure(t *testing.T, page string) (elements []string, prose string) {
	t.Helper()
	root, err := html.Parse(strings.NewReader(page))
	if err != nil {
		t.Fatal(err)
	}
	for node := range root.Descendants() {
		if node.Type == html.TextNode && node.Parent.Data != "code" {
			prose += node.Data
		} else if node.Type == html.ElementNode {
			elements = append(elements, node.Data)
			for _, attribute := range node.Attr {
				elements = append(elements, "@"+attribute.Key)
			}
		}
	}
	return elements, prose
}

func TestPayloadsAddNoMarkup(t *testing.T) {
	// Neither is printable, so the page shows the same pieces of both inputs.
	harmless, attacked := saying(t, strings.Repeat("a ", len(hostile)/2)+"\x00"), saying(t, hostile)
	for _, format := range formats[:4] {
		if text := render(t, format, attacked); strings.ContainsAny(text, "\x1b\u202e\ufffe") {
			t.Errorf("%s lets a control character through", format)
		}
	}
	want, _ := structure(t, render(t, "html", harmless))
	if got, prose := structure(t, render(t, "html", attacked)); !slices.Equal(got, want) || !strings.Contains(prose, "<script>document.title='run'</script>]]>") {
		t.Errorf("the page's elements changed, or it lost the text:\n%s", cmp.Diff(want, got))
	}

	asGitHubDoes := func(r *diff.Report) string {
		var page strings.Builder
		markdown := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(goldhtml.WithUnsafe()))
		if err := markdown.Convert([]byte(render(t, "markdown", r)), &page); err != nil {
			t.Fatal(err)
		}
		return page.String()
	}
	want, wantProse := structure(t, asGitHubDoes(harmless))
	if got, prose := structure(t, asGitHubDoes(attacked)); !slices.Equal(got, want) || prose != wantProse || !slices.Contains(got, "table") {
		t.Errorf("something left its code span:\n%s\n%s", cmp.Diff(want, got), cmp.Diff(wantProse, prose))
	}
}

func TestJUnitFailsAsTheReportDoes(t *testing.T) {
	type outcome struct {
		Text string `xml:",chardata"`
	}
	var run struct {
		Tests    int       `xml:"tests,attr"`
		Failures int       `xml:"failures,attr"`
		Errors   int       `xml:"errors,attr"`
		Failed   []outcome `xml:"testsuite>testcase>failure"`
		Skipped  []outcome `xml:"testsuite>testcase>skipped"`
	}
	r := saying(t, hostile)
	r.Stale = []string{"avro-long-float"}
	if err := xml.Unmarshal([]byte(render(t, "junit", r)), &run); err != nil {
		t.Fatal(err)
	}
	if run.Tests != 5 || run.Failures != 3 || len(run.Failed) != 3 || run.Errors != 1 || len(run.Skipped) != 1 || !strings.Contains(run.Failed[0].Text, "</script>]]>") {
		t.Errorf("want two findings and a stale entry as failures, a skip and an error, got %+v", run)
	}
}

func TestFindingsShowTheirInputAndEachEngine(t *testing.T) {
	r := reportOn(t, caseOf(diff.Avro, "note"), caseOf(diff.Wire, "wire/metadata"))
	for _, format := range []string{"markdown", "junit", "html"} {
		text := html.UnescapeString(render(t, format, r))
		text = strings.NewReplacer("<mark>", "»", "</mark>", "«").Replace(text)
		for _, want := range []string{
			`"note": »"note"«`, `"note": »"note!"«`, `"name": "Ada"`, "6e 6f 74 65", "the judge (hamba/avro) agrees with it", "parity run --case",
			"decode version=12", "00 03 ca fe", "franz-go", `{"ErrorCode":»1«}`,
		} {
			if !strings.Contains(text, want) {
				t.Errorf("%s lacks %s", format, want)
			}
		}
	}
}

func TestWithheldPayloadsAreInNoFormat(t *testing.T) {
	const secret = "4111111111111111"
	c := caseOf(diff.JSON, secret)
	whole := reportOn(t, c)
	whole.Findings[0].Case.Name = "event.json"
	bare := whole.WithoutPayloads()
	bare.CompareWith(reportOn(t, caseOf(diff.JSON, secret+" gone")))
	for _, format := range formats {
		for _, form := range []string{secret, "34 31 31 31", strings.Trim(shape.Quote([]byte(secret)), `"=`)[:20]} {
			if strings.Contains(render(t, format, bare), form) {
				t.Errorf("%s holds %s", format, form)
			}
		}
		if !strings.Contains(render(t, format, whole), secret) {
			t.Errorf("%s lacks the payload where it is wanted", format)
		}
	}
}

func TestEveryFormatComesFromTheFileAlone(t *testing.T) {
	r, dir := saying(t, hostile), t.TempDir()
	if err := report.Save(dir, r); err != nil {
		t.Fatal(err)
	}
	loaded, err := report.Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	for _, format := range formats {
		if changed := cmp.Diff(render(t, format, r), render(t, format, loaded)); changed != "" {
			t.Errorf("%s: %s", format, changed)
		}
	}
}

func TestMoveTakesTheCasesAlong(t *testing.T) {
	r, dir := reportOn(t, caseOf(diff.JSON, "note")), filepath.Join(t.TempDir(), "it's here")
	for range 2 {
		if err := report.Move(dir, r); err != nil {
			t.Fatal(err)
		}
	}
	path := filepath.Join(dir, "findings", r.Findings[0].ID+".json")
	if want := "parity run --case '" + strings.ReplaceAll(path, "'", `'"'"'`) + "' --oracle node"; r.Findings[0].Replay != want {
		t.Errorf("the replay command is %s, want %s", r.Findings[0].Replay, want)
	}
	text, err := os.ReadFile(path)
	if file, parseErr := diff.ParseCaseFile(text); err != nil || parseErr != nil || file.Case.Name != "note" {
		t.Errorf("the case file has %s: %v, %v", text, err, parseErr)
	}
}

func TestAThousandFindingsStayReadable(t *testing.T) {
	r := crowded(t)
	markdown := render(t, "markdown", r)
	if len(markdown) > 60_000 || !strings.Contains(markdown, "1,000 findings (900 new, 100 known, 7 gone)") || !strings.Contains(markdown, "This lists 50 of 1,007") {
		t.Errorf("the Markdown must fit in an issue and say what it leaves out; it has %d bytes:\n%.500s", len(markdown), markdown)
	}
	if lines := strings.Count(render(t, "text", r), "\n"); lines < 1007 || lines > 1300 {
		t.Errorf("the terminal got %d lines, want about one a finding", lines)
	}
}

func BenchmarkSaveAThousandFindings(b *testing.B) {
	r, dir := crowded(b), b.TempDir()
	for b.Loop() {
		if err := report.Save(dir, r); err != nil {
			b.Fatal(err)
		}
	}
}
