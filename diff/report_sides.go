package diff

import (
	"cmp"
	"encoding/json/jsontext"
	"fmt"
	"slices"
	"strings"
)

// A Side is all that one engine gave at a finding's step, cut in three around the path that differs.
type Side struct {
	Engine string `json:"engine"`
	Before Text   `json:"before,omitzero"`
	// Marked is empty if this side has nothing at the path.
	Marked Text `json:"marked,omitzero"`
	After  Text `json:"after,omitzero"`
}

// NewFinding describes one of a verdict's unexplained divergences, as the smallest case of class id.
func NewFinding(v Verdict, d Divergence, suite Suite, id string) *Finding {
	f := &Finding{ID: id, Suite: suite, Divergence: d, Case: v.Case, Oracle: v.Oracle, Input: inputBehind(v, d), Payload: payloadBehind(v, d)}
	if d.seen == nil {
		f.Sides = []Side{{Engine: d.SideName(), Marked: d.Subject}, {Engine: f.OtherName(), Marked: d.Other}}
		return f
	}
	f.Sides = []Side{sideOf(d.SideName(), *d.seen, d.Difference)}
	// A read can be made twice, so its place tells more than its name, unless a search passed some over.
	if step := stepAt(v.Reference, d.step); step.At == d.at {
		f.Sides = append(f.Sides, sideOf(f.referenceName(), step, d.Difference))
	} else if step, ok := opinionsOf(v.Reference)[d.at]; ok {
		f.Sides = append(f.Sides, sideOf(f.referenceName(), *step, d.Difference))
	}
	if step, ok := opinionsOf(v.Judge)[d.at]; ok && !d.beside() {
		f.Sides = append(f.Sides, sideOf(string(AgainstJudge), *step, d.Difference))
	}
	return f
}

func inputBehind(v Verdict, d Divergence) Text {
	const shortEvent = 1000
	if record, _ := splitAt(d.at); len(v.Case.Event) > shortEvent && record != "" {
		if i := slices.IndexFunc(v.Reference.Steps, func(s Step) bool { return s.At == record }); i >= 0 {
			return Text(v.Reference.Steps[i].Value)
		}
	}
	return Text(v.Case.Input())
}

func sideOf(engine string, step Step, d Difference) Side {
	const oneLine, indented, around, marked = 48, 16 << 10, 1000, 4000
	datum, path := step.Value, d.inner
	if d.beside() {
		part, rest, _ := strings.Cut(path[1:], ")")
		if datum, path = map[string]Datum{"logged": cmp.Or(step.Logged, "[]"), "calls": cmp.Or(step.Calls, "[]")}[part], rest; part == "cause" && step.Error != nil {
			datum = cmp.Or(step.Error.Cause, Undefined)
		}
	}
	if datum == "" {
		return Side{Engine: engine, Marked: Text(Excerpt(step.outcome(), 0, marked))}
	}
	text := jsontext.Value(datum)
	if len(text) > oneLine && len(text) < indented {
		_ = text.Indent(lossless, jsontext.WithIndent("  ")) // text that is not JSON stays as it is
	}
	whole := string(text)
	tree, err := ParseTree(whole)
	if err != nil {
		return Side{Engine: engine, Marked: Text(Excerpt(whole, 0, marked))}
	}
	if tree = tree.follow(path); tree.Text == "" {
		return Side{Engine: engine, Before: Text(Excerpt(whole, 0, marked))}
	}
	before, after := whole[:tree.Start], whole[tree.Start+len(tree.Text):]
	return Side{
		Engine: engine, Before: Text(Excerpt(before, len(before)-around/2, around)), After: Text(Excerpt(after, 0, around)),
		Marked: Text(Excerpt(tree.Text, commonPrefix(string(d.Subject), string(d.Other)), marked)),
	}
}

// follow returns what stands at a path such as .user.tags[2], or the zero Tree.
func (t Tree) follow(path string) Tree {
	if path == "" {
		return t
	}
	for i, child := range t.Children {
		own := itemPath("", i)
		if t.IsObject() {
			own = memberPath("", child.Name)
		}
		if rest, ok := strings.CutPrefix(path, own); ok && (rest == "" || rest[0] == '.' || rest[0] == '[') {
			return child.follow(rest)
		}
	}
	return Tree{}
}

func commonPrefix(a, b string) (same int) {
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	return same
}

// Right names who is right, or "unknown".
func (f *Finding) Right() string {
	if f.Judged == "" && f.Against == AgainstJudge {
		return string(AgainstJudge)
	}
	if f.Judged == string(AgainstReference) {
		return f.referenceName()
	}
	return cmp.Or(f.Judged, "unknown")
}

func (f *Finding) referenceName() string {
	if f.Against == AgainstJudge || f.Against == AgainstGo {
		return cmp.Or(f.Oracle, string(AgainstReference))
	}
	return cmp.Or(f.Oracle, string(f.Against))
}

// OtherName names who gave Difference.Other.
func (f *Finding) OtherName() string {
	if f.Against == AgainstJudge || f.Against == AgainstGo {
		return string(f.Against)
	}
	return f.referenceName()
}

// Why says how it is known who is right. It holds no payload.
func (f *Finding) Why() string {
	switch {
	case f.Judged == "neither":
		return f.judge() + " agrees with neither side"
	case f.Judged == f.SideName():
		return fmt.Sprintf("%s agrees with it, and not with %s", f.judge(), f.referenceName())
	case f.Judged != "":
		return fmt.Sprintf("%s agrees with it, and not with %s", f.judge(), f.SideName())
	case f.Against == AgainstJudge:
		return fmt.Sprintf("%s departs from %s", f.SideName(), f.judge())
	case f.Against == AgainstGo:
		return "no judge can say on this input, and the ledger has the reference wrong on it"
	case f.Kind == KindOrder || f.beside():
		return "no judge can say, since key order, errors and diagnostics are the reference's to define"
	}
	return "no judge can say, on this input"
}

func (f *Finding) judge() string {
	if f.Case != nil && f.Case.Encoded[f.at] != "" {
		return "the value that was encoded"
	}
	if library, ok := map[Suite]string{JSON: "encoding/json", Avro: "hamba/avro", Protobuf: "protobuf-go"}[f.Suite]; ok {
		return "the judge (" + library + ")"
	}
	return "the judge"
}
