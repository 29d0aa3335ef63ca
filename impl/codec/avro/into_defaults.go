package avro

import (
	"encoding/json"
	"strings"
)

// spellOutDefaults returns the schema with every field listed in each record's default.
// The library refuses a default that leaves out a field of a recursive type.
func spellOutDefaults(schema string) string {
	root, err := new(compiler).compile(schema)
	decoder := json.NewDecoder(strings.NewReader(schema))
	decoder.UseNumber() // so that each number keeps its digits
	var attrs any
	if err != nil || decoder.Decode(&attrs) != nil {
		return schema // for the library to judge
	}
	givenDefaults{}.visit(root, attrs)
	spelled, _ := json.Marshal(attrs) // it came from JSON
	return string(spelled)
}

// givenDefaults are those of the fields visited so far, as JSON.
type givenDefaults map[*field]any

// visit goes through attrs, which n was compiled from. A reference is a string, and ends it.
func (given givenDefaults) visit(n *node, attrs any) {
	switch attrs := attrs.(type) {
	case []any:
		for i, branch := range attrs {
			given.visit(n.branches[i], branch)
		}
	case map[string]any:
		switch n.kind {
		case kindArray:
			given.visit(n.element, attrs["items"])
		case kindMap:
			given.visit(n.element, attrs["values"])
		default:
			for i := range n.fields {
				f, fieldAttrs := &n.fields[i], attrs["fields"].([]any)[i].(map[string]any)
				given.visit(f.node, fieldAttrs["type"])
				if fallback, ok := fieldAttrs["default"]; ok {
					given.fill(f.node, fallback)
					given[f] = fallback
				}
			}
		}
	}
}

// fill adds to a default of type n the fields that it leaves out.
func (given givenDefaults) fill(n *node, fallback any) {
	members, _ := fallback.(map[string]any)
	switch n.kind {
	case kindUnion:
		given.fill(n.branches[0], fallback)
	case kindArray:
		items, _ := fallback.([]any)
		for _, item := range items {
			given.fill(n.element, item)
		}
	case kindMap:
		for _, member := range members {
			given.fill(n.element, member)
		}
	default:
		for i := range n.fields {
			f := &n.fields[i]
			if part, listed := members[f.name]; listed {
				given.fill(f.node, part)
			} else if own, ok := given[f]; ok && members != nil {
				members[f.name] = own
			}
		}
	}
}
