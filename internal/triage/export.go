package triage

import (
	"context"
	_ "embed" // for the script's template
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/impl/quirk"
	"github.com/kafkaparity/kafkaparity/internal/job"
	"github.com/kafkaparity/kafkaparity/reference/pin"
)

//go:embed export.cjs.tmpl
var scriptTemplate string

// A script's members are JavaScript, or else printable text for a comment.
type script struct {
	About, Packages, Node string
	Event                 string
	Config                map[diff.Read]string
	Protobuf, Imports     bool
	Reads                 []string
}

// Export writes a Node script that shows the reference going wrong on a case, and needs nothing of ours.
func Export(ctx context.Context, w io.Writer, c job.Comparison, one *diff.Case, about string) error {
	fields := [...]diff.Field{one.Key, one.Value}
	if one.Suite.Apart() {
		return fmt.Errorf("the %s suite is not about the TypeScript reference", one.Suite)
	}
	if one.Twist != "" || one.Printed || slices.ContainsFunc(fields[:], func(f diff.Field) bool { return f.Parser+f.Decoder != "" || f.Defaults || f.Generated }) {
		return errors.New("this case needs a test hook or your pbjs module, which a stand-alone script would not have: `parity triage shrink` may rid it of that")
	}
	c.Subject, c.Exact, c.Quirks = nil, false, quirk.None
	r, err := job.Replay(ctx, c, one)
	if err != nil {
		return UnavailableError{err}
	}
	s := script{About: diff.Printable(strings.Join(strings.Fields(about), " ")), Node: diff.Printable(r.Oracle.Node), Config: map[diff.Read]string{}}
	needed := []string{pin.Package}
	for _, read := range [...]diff.Read{diff.ReadKey, diff.ReadValue} {
		switch field := *one.Field(read); field.Type {
		case "":
		case "protobuf":
			needed, s.Protobuf = append(needed, "protobufjs"), true
			s.Config[read] = "{ type: 'protobuf', schema: " + s.protoType(field) + " }"
		case "avro":
			needed = append(needed, "avro-js")
			s.Config[read] = "{ type: 'avro', schema: " + quote(field.Schema) + " }"
		default:
			s.Config[read] = "{ type: " + quote(field.Type) + " }"
		}
	}
	for _, name := range set(needed) {
		s.Packages += " " + diff.Printable(name+"@"+r.Oracle.Packages[name])
	}
	// JSON is JavaScript, but for a member named __proto__.
	if _, err := diff.ParseTree(one.Event); err == nil && !strings.Contains(one.Event, "__proto__") && !strings.Contains(one.Event, `\u`) {
		s.Event = one.Event
	} else {
		s.Event = "JSON.parse(" + quote(one.Event) + ")"
	}
	if !s.addReads(r.Verdict, c.Ledger) {
		return errors.New("neither a judge nor the ledger has the reference giving a wrong key, value or header here, so there is no defect to show")
	}
	return template.Must(template.New("").Parse(scriptTemplate)).Execute(w, s)
}

// An UnavailableError is an engine that could not be had, and no fault of the request.
type UnavailableError struct{ error }

// addReads lists the reads that go wrong, and reports whether there is any.
func (s *script) addReads(v diff.Verdict, ledger diff.Ledger) (wrong bool) {
	goIsRight := map[string]bool{}
	for _, d := range v.Explained {
		goIsRight[d.Step()] = goIsRight[d.Step()] || slices.ContainsFunc(d.Entries, func(id string) bool { return ledger.Find(id).Right == "go" })
	}
	var before []string
	for _, step := range v.Reference.Steps {
		record, read, ok := diff.ParseAt(step.At)
		if !ok || read == diff.ReadRecord {
			continue
		}
		right, known := v.Judge.Opinion(step.At)
		if !known && goIsRight[step.At] {
			right, known = v.Subject.Opinion(step.At)
		}
		text := fmt.Sprintf("record: %d, read: '%s'", record, read)
		if !known || len(diff.CompareWithJudge(diff.Observation{Steps: []diff.Step{step}}, diff.Observation{Steps: []diff.Step{right}})) == 0 {
			// What the package makes of a Protobuf record depends on those read before it.
			if s.Protobuf {
				before = append(before, text)
			}
			continue
		}
		expected := "AN_ERROR"
		if tree, err := diff.ParseTree(string(right.Value)); err == nil && right.Error == nil {
			expected = literal(tree)
		}
		s.Reads, before, wrong = append(append(s.Reads, before...), text+", expected: "+expected), nil, true
	}
	return wrong
}

func (s *script) protoType(field diff.Field) string {
	if !strings.Contains(field.Schema, "import") {
		return "protobuf.parse(" + quote(field.Schema) + ").root.resolveAll().lookupType(" + quote(field.Message) + ")"
	}
	s.Imports = true
	files := []string{"[" + quote(diff.ProtoRoot) + ", " + quote(field.Schema) + "]"}
	for _, path := range slices.Sorted(maps.Keys(field.Imports)) {
		files = append(files, "["+quote(path)+", "+quote(field.Imports[path])+"]")
	}
	return "load([" + strings.Join(files, ", ") + "]).lookupType(" + quote(field.Message) + ")"
}

func quote(text string) string { return string(diff.AppendText(nil, text)) }

// literal writes a datum as JavaScript.
func literal(t diff.Tree) string {
	if len(t.Children) == 1 && t.Children[0].Name == "$" {
		tag, _ := t.Children[0].Unquoted()
		if hex, ok := strings.CutPrefix(tag, "bytes "); ok {
			return "Buffer.from(" + quote(hex) + ", 'hex')"
		}
		if slices.Contains([]string{"undefined", "NaN", "Infinity", "-Infinity"}, tag) {
			return tag
		}
	}
	var parts []string
	for _, child := range t.Children {
		switch name := strings.TrimPrefix(child.Name, "$"); {
		case t.IsArray():
			parts = append(parts, literal(child))
		case name == "__proto__":
			parts = append(parts, "['__proto__']: "+literal(child))
		default:
			parts = append(parts, quote(name)+": "+literal(child))
		}
	}
	switch number, err := strconv.ParseFloat(t.Text, 64); {
	case t.IsArray():
		return "[" + strings.Join(parts, ", ") + "]"
	case t.IsObject():
		return "{" + strings.Join(parts, ", ") + "}"
	case err == nil && !strings.ContainsAny(t.Text, ".eE") && string(diff.AppendFloat(nil, number)) != t.Text:
		return t.Text + "n" // no Number holds it
	}
	return t.Text
}
