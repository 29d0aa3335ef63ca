package diff

import (
	"fmt"
	"slices"
	"strings"
)

// Capabilities are what a program says that it can do. Nil is everything.
type Capabilities []string

// allCapabilities lists what a program can declare. docs/subjects.md describes each.
func allCapabilities() Capabilities {
	return Capabilities{
		"json", "avro", "protobuf",
		"record", "key", "value", "headers",
		"confluent-framing", "glue-framing", "defaults", "printed", "hooks",
		"errors", "diagnostics", "key-order", "undefined",
	}
}

// Check returns an error for a name that means nothing, which would quietly leave cases out.
func (can Capabilities) Check() error {
	for _, name := range can {
		if !slices.Contains(allCapabilities(), name) {
			return fmt.Errorf("unknown capability %q: want any of %v", name, allCapabilities())
		}
	}
	return nil
}

func (can Capabilities) has(name string) bool { return can == nil || slices.Contains(can, name) }

// Lacking lists what is not declared.
func (can Capabilities) Lacking() []string { return slices.DeleteFunc(allCapabilities(), can.has) }

// narrow returns c with only the reads that the program can make, or else why it cannot run c.
func (can Capabilities) narrow(c *Case) (narrowed *Case, why string) {
	var needs []string
	need := func(needed bool, name string) {
		if needed {
			needs = append(needs, name)
		}
	}
	need(c.Twist != "", "hooks")
	need(c.Printed, "printed")
	for _, field := range [...]Field{c.Key, c.Value} {
		need(field.Parser != "" || field.Decoder != "", "hooks")
		need(field.Type != "", field.Type)
		need(field.Framing != "", string(field.Framing)+"-framing")
		need(field.Defaults, "defaults")
	}
	if needs = slices.DeleteFunc(needs, can.has); len(needs) > 0 {
		return nil, "it lacks " + needs[0]
	}
	fewer := *c
	fewer.Reads = slices.DeleteFunc(slices.Clone(c.ReadsOrAll()), func(read Read) bool { return !can.has(string(read)) })
	if len(fewer.Reads) == 0 {
		return nil, "it lacks " + string(c.ReadsOrAll()[0])
	}
	return &fewer, ""
}

// view returns as much of o as the program could have observed of c.
func (can Capabilities) view(o Observation, c *Case) Observation {
	steps := make([]Step, 0, len(o.Steps))
	visited := map[int]bool{}
	for _, record := range c.Order {
		visited[record] = true
	}
	for _, step := range o.Steps {
		if record, read, ok := ParseAt(step.At); ok && (!can.has(string(read)) || len(visited) > 0 && !visited[record]) {
			continue
		}
		if step.At == "event" && step.Error == nil && !can.has("record") {
			step.Value = "{}"
		}
		if !can.has("undefined") {
			step.Value = Datum(strings.ReplaceAll(string(step.Value), string(Undefined), "null"))
		}
		if !can.has("diagnostics") {
			step.Logged = ""
		}
		steps = append(steps, step)
	}
	o.Steps = steps
	return o
}

// compare is [Compare] on two views, without what the program does not claim to match.
func (can Capabilities) compare(subject, other Observation) []Difference {
	if subject.Death != "" && other.Death != "" {
		return nil // whether time or the heap runs out first is chance
	}
	found := Compare(subject, other)
	// Wording that is not compared must not make ten findings of one kind of refusal.
	for i, d := range found {
		if d.Kind == KindRejects && !can.has("errors") {
			found[i].signature = subject.Steps[d.step].Error.Name
		}
	}
	return slices.DeleteFunc(found, func(d Difference) bool {
		inError := strings.HasPrefix(d.inner, "(error)") || strings.HasPrefix(d.inner, "(cause)")
		return d.Kind == KindOrder && !can.has("key-order") || inError && !can.has("errors")
	})
}
