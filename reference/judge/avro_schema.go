package judge

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hamba/avro/v2"

	"github.com/kafkaparity/kafkaparity/diff"
)

var avroSchemas = diff.NewMemo[string, avro.Schema]()

// avroSchema parses a schema that is plainly valid. Alone, hamba takes many that
// are not, and misreads an empty namespace. Which odd schemas pass is the
// reference's rule, and so is compared with the reference only.
func avroSchema(text string) (avro.Schema, error) {
	return avroSchemas.Get(text, func() (avro.Schema, error) {
		if tree, err := diff.ParseTree(text); err != nil || !plainType(tree) {
			return nil, errNoOpinion
		}
		// hamba lets a type be named by its alias, which is only for resolving one schema against another.
		if _, err := avro.ParseWithCache(aliasesMember.ReplaceAllString(text, `"unused":`), "", &avro.SchemaCache{}); err != nil {
			return nil, err
		}
		return avro.ParseWithCache(text, "", &avro.SchemaCache{})
	})
}

var (
	primitives    = []string{"null", "boolean", "int", "long", "float", "double", "bytes", "string"}
	aliasesMember = regexp.MustCompile(`"aliases"\s*:`)
	simpleName    = regexp.MustCompile(`^"[A-Za-z_]\w*"$`)
	dottedName    = regexp.MustCompile(`^"[A-Za-z_]\w*(\.[A-Za-z_]\w*)*"$`)
)

func every(list diff.Tree, plain func(diff.Tree) bool) bool {
	return list.IsArray() && !slices.ContainsFunc(list.Children, func(item diff.Tree) bool { return !plain(item) })
}

func plainType(t diff.Tree) bool {
	if t.IsArray() {
		return len(t.Children) > 0 && every(t, plainType) && distinctPrimitives(t)
	}
	if !t.IsObject() {
		return dottedName.MatchString(t.Text)
	}
	if t.Get("protocol").Text != "" {
		return false
	}
	switch kind, _ := t.Get("type").Unquoted(); kind {
	case "array":
		return plainType(t.Get("items"))
	case "map":
		return plainType(t.Get("values"))
	case "fixed":
		size, err := strconv.ParseInt(t.Get("size").Text, 10, 32)
		return plainlyNamed(t) && err == nil && size > 0
	case "enum":
		symbols := t.Get("symbols")
		return plainlyNamed(t) && len(symbols.Children) > 0 && distinctNames(symbols, func(symbol diff.Tree) diff.Tree { return symbol })
	case "record", "error":
		fields := t.Get("fields")
		return plainlyNamed(t) && every(fields, plainField) && distinctNames(fields, func(field diff.Tree) diff.Tree { return field.Get("name") })
	default:
		return slices.Contains(primitives, kind)
	}
}

// distinctPrimitives holds a union to the specification: to hamba, a logical type makes a branch another kind.
func distinctPrimitives(union diff.Tree) bool {
	seen := map[string]bool{}
	return every(union, func(branch diff.Tree) bool {
		if branch.IsObject() {
			branch = branch.Get("type")
		}
		kind, _ := branch.Unquoted()
		defer func() { seen[kind] = true }()
		return !seen[kind] || !slices.Contains(primitives, kind)
	})
}

func distinctNames(list diff.Tree, nameOf func(diff.Tree) diff.Tree) bool {
	seen := map[string]bool{}
	return every(list, func(item diff.Tree) bool {
		name := nameOf(item).Text
		defer func() { seen[name] = true }()
		return simpleName.MatchString(name) && !seen[name]
	})
}

func plainName(name diff.Tree) bool {
	text, _ := name.Unquoted()
	return dottedName.MatchString(name.Text) && !slices.Contains(primitives, text[strings.LastIndexByte(text, '.')+1:])
}

func plainlyNamed(t diff.Tree) bool {
	namespace, aliases := t.Get("namespace"), t.Get("aliases")
	return plainName(t.Get("name")) && (namespace.Text == "" || dottedName.MatchString(namespace.Text)) && (aliases.Text == "" || every(aliases, plainName))
}

func plainField(field diff.Tree) bool {
	if order := field.Get("order").Text; !slices.Contains([]string{"", `"ascending"`, `"descending"`, `"ignore"`}, order) || !plainType(field.Get("type")) {
		return false
	}
	given, first := field.Get("default").Text, field.Get("type")
	if first.IsArray() {
		first = first.Children[0]
	}
	if first.IsObject() {
		first = first.Get("type")
	}
	_, asInt := strconv.ParseInt(given, 10, 32)
	_, asLong := strconv.ParseInt(given, 10, 64)
	_, asFloat := strconv.ParseFloat(given, 64)
	kind, _ := first.Unquoted()
	return given == "" || map[string]bool{
		"null": given == "null", "boolean": given == "true" || given == "false", "int": asInt == nil, "long": asLong == nil,
		"float": asFloat == nil, "double": asFloat == nil, "string": strings.HasPrefix(given, `"`), "bytes": strings.HasPrefix(given, `"`),
		"array": given == "[]", "map": given == "{}",
	}[kind]
}
