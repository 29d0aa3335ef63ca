package diff

import (
	"encoding/json/jsontext"
	"slices"
	"strings"
)

// At returns what o has where d lies, in a line, or false if it has no such step.
func (o Observation) At(d Difference) (string, bool) {
	step, ok := o.step(d)
	switch {
	case o.Death != "":
		return string(o.Death), true
	case !ok:
		return "", false
	}
	side := sideOf("", step, d)
	if side.Marked == "" {
		return "absent", true
	}
	if tree, err := ParseTree(string(side.Marked)); err == nil && len(tree.Children) > 0 {
		return compact(tree.Text), true
	}
	return string(side.Marked), true
}

// Agrees reports whether o and other are alike where d lies.
func (o Observation) Agrees(other Observation, d Difference) bool {
	if d.step == wholeCase {
		return len(Capabilities(nil).compare(o, other)) == 0
	}
	ours, ok := o.step(d)
	theirs, theirsOK := other.step(d)
	d.step = 0
	return ok && theirsOK && !placesOf(Compare(Observation{Steps: []Step{ours}}, Observation{Steps: []Step{theirs}})).overlap(d)
}

// step prefers d's own place among the steps, since a read can be repeated, and then the last, which is the judge's rule.
func (o Observation) step(d Difference) (Step, bool) {
	if d.step != wholeCase && stepAt(o, d.step).At == d.at {
		return o.Steps[d.step], true
	}
	for _, step := range slices.Backward(o.Steps) {
		if step.At == d.at {
			return step, true
		}
	}
	return Step{}, false
}

func compact(text string) string {
	value := jsontext.Value(text)
	_ = value.Compact(lossless) // it has just been parsed
	return string(value)
}

// Opinion returns a judge's last word on a step.
func (o Observation) Opinion(at string) (Step, bool) {
	return o.step(Difference{step: wholeCase, at: at})
}

// Gist returns d without the words that the package wraps around every decoding error.
func (d Difference) Gist() Difference {
	gist := func(text Text) Text {
		rest, wrapped := strings.CutPrefix(strings.TrimPrefix(string(text), "KafkaConsumerDeserializationError: "), "Failed to deserialize ")
		if !wrapped {
			return text
		}
		_, rest, _ = strings.Cut(rest, ": ")
		rest, _, _ = strings.Cut(rest, payloadMark)
		return Text("throws " + strings.TrimPrefix(rest, "Error: "))
	}
	if ours, theirs := gist(d.Subject), gist(d.Other); ours != theirs {
		d.Subject, d.Other = ours, theirs
	}
	return d
}
