package shape

import (
	"slices"
	"strconv"
	"strings"

	"github.com/kafkaparity/kafkaparity/diff"
)

// An AvroType is a type of a schema, read by the specification's rules.
type AvroType struct {
	// Kind is a primitive's name, or record, enum, fixed, array, map or union.
	// It is empty if the schema says something else.
	Kind string
	// Name is the member under which a union gives this type.
	Name string
	// Source is the type's definition.
	Source diff.Tree
	// Parts are a record's fields, a union's branches, or the one type in an array or map.
	Parts []*AvroType
	// Labels are a record's field names or an enum's symbols.
	Labels []string
	Size   int
}

// AvroPrimitives lists the primitive types.
var AvroPrimitives = []string{"null", "boolean", "int", "long", "float", "double", "bytes", "string"}

// ParseAvro reads as much of a schema as makes sense. It checks nothing.
func ParseAvro(schema string) *AvroType {
	tree, _ := diff.ParseTree(schema)
	return avroNames{}.parse(tree, "")
}

type avroNames map[string]*AvroType

func (names avroNames) parse(source diff.Tree, namespace string) *AvroType {
	t := &AvroType{Source: source}
	kind, isName := source.Unquoted()
	if !isName {
		kind, _ = source.Get("type").Unquoted()
	}
	// A type may be named enum, say.
	if known := names[qualify(kind, namespace)]; isName && known != nil && !slices.Contains(AvroPrimitives, kind) {
		return known
	}
	if source.IsArray() {
		kind = "union"
	}
	t.Kind, t.Name = kind, kind
	switch kind {
	case "null", "boolean", "int", "long", "float", "double", "bytes", "string":
	case "union":
		for _, branch := range source.Children {
			t.Parts = append(t.Parts, names.parse(branch, namespace))
		}
	case "array":
		t.Parts = []*AvroType{names.parse(source.Get("items"), namespace)}
	case "map":
		t.Parts = []*AvroType{names.parse(source.Get("values"), namespace)}
	case "record", "error", "enum", "fixed":
		names.define(t, namespace)
	default:
		if known := names[qualify(kind, namespace)]; known != nil {
			return known
		}
		t.Kind = ""
	}
	return t
}

func (names avroNames) define(t *AvroType, namespace string) {
	if given, ok := t.Source.Get("namespace").Unquoted(); ok {
		namespace = given
	}
	name, _ := t.Source.Get("name").Unquoted()
	t.Name = qualify(name, namespace)
	names[t.Name], namespace = t, t.Name[:max(strings.LastIndexByte(t.Name, '.'), 0)]
	switch t.Kind {
	case "fixed":
		t.Size, _ = strconv.Atoi(t.Source.Get("size").Text)
	case "enum":
		for _, symbol := range t.Source.Get("symbols").Children {
			label, _ := symbol.Unquoted()
			t.Labels = append(t.Labels, label)
		}
	default:
		t.Kind = "record"
		for _, field := range t.Source.Get("fields").Children {
			label, _ := field.Get("name").Unquoted()
			t.Labels, t.Parts = append(t.Labels, label), append(t.Parts, names.parse(field.Get("type"), namespace))
		}
	}
}

func qualify(name, namespace string) string {
	if namespace == "" || strings.Contains(name, ".") {
		return name
	}
	return namespace + "." + name
}
