package avro

import (
	"strings"

	"github.com/kafkaparity/kafkaparity/impl/value"
)

type kind uint8

const (
	kindNull kind = iota
	kindBoolean
	kindInt
	kindLong
	kindFloat
	kindDouble
	kindBytes
	kindString
	kindRecord
	kindEnum
	kindFixed
	kindArray
	kindMap
	kindUnion
	// kindImpostor is some other JavaScript object that avro-js took for a type: see impostor.go.
	kindImpostor
)

var kindNames = [...]string{
	"null", "boolean", "int", "long", "float", "double", "bytes", "string",
	"record", "enum", "fixed", "array", "map", "union", "",
}

// A node is a compiled type. Recursive types point back at their ancestors.
type node struct {
	kind     kind
	name     string // a named type's full name
	size     int
	element  *node // an array's items or a map's values
	branches []*node
	symbols  []value.Value
	fields   []field

	symbolSet map[string]bool
	// complete is false while a record's own fields are being compiled.
	complete bool
	// unreadable is set if the function that avro-js generates for this record fails.
	unreadable error
	// really is what an impostor is.
	really value.Value
}

type field struct {
	name     string
	node     *node
	fallback value.Value // the default; only other defaults use it
}

// branchName is the member under which a union gives this type.
func (n *node) branchName() string {
	if n.name != "" {
		return n.name
	}
	return kindNames[n.kind]
}

// takesSpace reports whether every value is sure to take a byte or more.
func (n *node) takesSpace() bool { return n.kind != kindNull && n.kind != kindRecord }

// String prints the type as avro-js does in its messages.
func (n *node) String() string {
	switch n.kind {
	case kindArray:
		return `{"type":"array","items":` + n.element.String() + "}"
	case kindMap:
		return `{"type":"map","values":` + n.element.String() + "}"
	case kindUnion:
		parts := make([]string, len(n.branches))
		for i, branch := range n.branches {
			parts[i] = branch.String()
		}
		return "[" + strings.Join(parts, ",") + "]"
	case kindImpostor:
		return asJSON(byNames(n.really))
	default:
		return `"` + n.branchName() + `"`
	}
}

// asJSON is Node's %j.
func asJSON(v value.Value) string {
	if v.IsUndefined() {
		return "undefined"
	}
	return string(v.AppendJSON(nil))
}
