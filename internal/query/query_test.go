package query

import (
	"bufio"
	"encoding/base64"
	"encoding/csv"
	"errors"
	"strconv"
	"strings"
	"testing"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/kafkaparity/kafkaparity/impl/kql"
	"github.com/kafkaparity/kafkaparity/internal/kafkatest"
)

func render(t *testing.T, format Format, values ...string) string {
	t.Helper()
	var text strings.Builder
	out := bufio.NewWriter(&text)
	w := format(out, []kql.Column{{Name: "value"}, {Name: "n"}})
	for _, v := range values {
		if err := w.write(Row{Cells: []kql.Cell{{Type: kql.Bytes, Bytes: []byte(v)}, {Type: kql.Int, Int: -1}}}); err != nil {
			t.Fatal(err)
		}
	}
	if err := errors.Join(w.finish(), out.Flush()); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func hasControl(text, allowed string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return kql.IsControl(r) && !strings.ContainsRune(allowed, r) })
}

// FuzzFormats holds that any bytes can be read back from a CSV or a table by the
// documented rules, and are neither a formula nor a control code there.
func FuzzFormats(f *testing.F) {
	for _, seed := range []string{
		"", "plain", "=1+1", "+1", "-1", "@A1", " =1", "\t=1", "\r=1", "\n=1", "＝1", "'", "base64:QQ==", "NULL", `"q"`, "a,b\n\"c\"", "a\r\nb",
		"\x1b[2J", "\u009b2J", "\x9b", "\u202eabc", "trailing ", `\.`, "日本語",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, want string) {
		text := render(t, newCSV, want)
		records, err := csv.NewReader(strings.NewReader(text)).ReadAll()
		if err != nil || len(records) != 2 || records[1][1] != "-1" || hasControl(text, "\n\t") || strings.IndexAny(strings.TrimSpace(records[1][0]), "=+-@＝") == 0 {
			t.Fatalf("%q gives the CSV %q, %v", want, text, err)
		}
		got := strings.TrimPrefix(records[1][0], "'")
		if encoded, ok := strings.CutPrefix(records[1][0], "base64:"); ok {
			decoded, _ := base64.StdEncoding.DecodeString(encoded)
			got = string(decoded)
		}
		if got != want {
			t.Fatalf("%q gives the CSV %q", want, text)
		}

		_, line, _ := strings.Cut(render(t, newTable, want), "\n")
		got = strings.TrimRight(strings.TrimSuffix(line, "-1\n"), " ")
		if hasControl(got, "") || got == "NULL" {
			t.Fatalf("%q gives the row %q", want, line)
		}
		if got[0] == '"' {
			got, _ = strconv.Unquote(got)
		}
		if got != want {
			t.Fatalf("%q gives the row %q", want, line)
		}
	})
}

func TestTableAligns(t *testing.T) {
	long := strings.Repeat("x", 200)
	want := "value    n\na        -1\n日本語é  -1\n" + long + "  -1\n\"\"       -1\n"
	if got := render(t, newTable, "a", "日本語é", long, ""); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestTableStreams(t *testing.T) {
	var text strings.Builder
	w := newTable(bufio.NewWriterSize(&text, 16), []kql.Column{{Name: "n"}})
	for n := range int64(2 * heldRows) {
		if err := w.write(Row{Cells: []kql.Cell{{Type: kql.Int, Int: n}}}); err != nil {
			t.Fatal(err)
		}
	}
	if lines := strings.Split(text.String(), "\n"); len(lines) < 2*heldRows-10 || lines[heldRows+1] != strconv.Itoa(heldRows) {
		t.Errorf("%d lines are out before the end", len(lines))
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.ErrUnsupported }

func TestRowsThatWereNotWrittenGiveNoNextPage(t *testing.T) {
	c := kafkatest.Start(t)
	c.Topic("t", 1, kgo.StringRecord("v"))
	statement, err := kql.Parse("CONSUME t FROM OLDEST")
	c.Must(err)
	for _, format := range []Format{newTable, newJSONLines, newCSV} {
		if result, err := (Printer{Out: fullDisk{}, Format: format}).Run(t.Context(), c.Client, statement); !errors.Is(err, errors.ErrUnsupported) || result.Next != "" {
			t.Errorf("got %+v, %v", result, err)
		}
	}
}
