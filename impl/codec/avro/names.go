package avro

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kafkaparity/kafkaparity/impl/internal/js"
	"github.com/kafkaparity/kafkaparity/impl/quirk"
	"github.com/kafkaparity/kafkaparity/impl/value"
)

// scope enters a definition's namespace, and returns what leaves it.
func (c *compiler) scope(attrs value.Value) (leave func()) {
	outer, given := c.namespace, attrs.Get("namespace")
	// avro-namespace-leak: avro-js keeps one namespace for the whole schema. It is
	// never restored, and neither a dotted name nor "" changes it.
	if c.quirks.Has(quirk.AvroNamespaceLeak) {
		if js.Truthy(given) {
			c.namespace = given
		}
		return func() {}
	}
	switch typeName, _ := js.ToString(attrs.Get("type")); typeName {
	case "record", "error", "request", "enum", "fixed":
		name, _ := attrs.Get("name").Text()
		if namespace, _, dotted := strings.CutLast(name, "."); dotted {
			c.namespace = value.String(namespace)
		} else if js.Truthy(given) || given.Kind() == value.KindString {
			c.namespace = given
		}
	}
	return func() { c.namespace = outer }
}

// inNamespace prefixes a name that has no dot with the current namespace.
func (c *compiler) inNamespace(name string) (string, error) {
	if c.canonical || strings.Contains(name, ".") || !js.Truthy(c.namespace) {
		return name, nil
	}
	namespace, err := js.ToString(c.namespace)
	return namespace + "." + name, err
}

func (c *compiler) reference(name string) (*node, error) {
	if primitive, ok := primitiveNamed(name); ok {
		return primitive, nil
	}
	fullName, err := c.inNamespace(name)
	if err != nil {
		return nil, err
	}
	if n := c.named[fullName]; n != nil {
		return n, nil
	}
	// A type in no namespace has no other spelling, so Java looks there too.
	if n := c.named[name]; n != nil && !c.quirks.Has(quirk.AvroNamespaceLeak) {
		return n, nil
	}
	if c.reserved(fullName) {
		return inheritedImpostor(fullName), nil
	}
	return nil, fmt.Errorf("undefined type name: %s", fullName)
}

// define names n and makes it known.
func (c *compiler) define(n *node, attrs value.Value) (err error) {
	if !js.Truthy(attrs.Get("name")) {
		return fmt.Errorf("missing name property in schema: %s", asJSON(attrs))
	}
	if n.name, err = c.qualify(attrs.Get("name")); err != nil {
		return err
	}
	aliases := attrs.Get("aliases")
	if js.Truthy(aliases) && aliases.Kind() != value.KindArray {
		return js.TypeError("the aliases of %s are not an array", n.name)
	}
	for _, alias := range aliases.Items() {
		if _, err := c.qualify(alias); err != nil {
			return err
		}
	}
	if typeName, _ := attrs.Get("type").Text(); typeName == "request" {
		return nil
	}
	if c.named[n.name] != nil || c.reserved(n.name) {
		return fmt.Errorf("duplicate type name: %s", n.name)
	}
	c.named[n.name] = n
	return nil
}

func (c *compiler) qualify(given value.Value) (string, error) {
	name, isText := given.Text()
	var err error
	if isText {
		name, err = c.inNamespace(name)
	} else {
		name, err = c.arrayAsName(given)
	}
	if err != nil {
		return "", err
	}
	if _, ok := primitiveNamed(unqualified(name)); ok {
		return "", fmt.Errorf("cannot rename primitive type: %q", unqualified(name))
	}
	for part := range strings.SplitSeq(name, ".") {
		if !validName(part) {
			return "", fmt.Errorf("invalid name: %s", value.String(name))
		}
	}
	return name, nil
}

// arrayAsName follows avro-js, in which an array passes for a string once a
// namespace has been joined to it.
func (c *compiler) arrayAsName(given value.Value) (string, error) {
	isDot := func(item value.Value) bool { return item.String() == `"."` }
	if given.Kind() != value.KindArray || !js.Truthy(c.namespace) || slices.ContainsFunc(given.Items(), isDot) {
		return "", js.TypeError("a name is %s, not a string", given.Kind())
	}
	prefix, err := c.inNamespace("")
	if err != nil {
		return "", err
	}
	name, err := js.ToString(given)
	return prefix + name, err
}

func unqualified(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

func validName(name string) bool {
	for i := range len(name) {
		if c := name[i]; c != '_' && c|0x20-'a' > 'z'-'a' && (i == 0 || c-'0' > 9) {
			return false
		}
	}
	return name != ""
}

// reserved reports whether avro-js finds name in a table that is still empty.
func (c *compiler) reserved(name string) bool {
	// avro-reserved-names: its tables are plain objects, which inherit properties.
	return c.quirks.Has(quirk.AvroReservedNames) && js.Inherited(name)
}

var keywords = strings.Fields(`break case catch class const continue debugger default delete do else enum
	export extends false finally for function if import in instanceof new return super switch this throw
	true try typeof var void while with`)

// checkFunctionName follows avro-js, which pastes a record's name into the
// source of the functions that build and read it.
func (c *compiler) checkFunctionName(n *node, attrs value.Value) error {
	if !c.quirks.Has(quirk.AvroReservedNames) {
		return nil
	}
	name := unqualified(n.name)
	if slices.Contains(keywords, name) {
		return &js.Error{Class: "SyntaxError", Text: "a record is named " + name + ", a JavaScript keyword"}
	}
	index, err := strconv.Atoi(name[1:])
	fieldVariable := err == nil && name == "t"+strconv.Itoa(index) && index < len(n.fields)
	if name == "tap" || name == "arguments" || fieldVariable {
		n.unreadable = js.TypeError("a record is named %s, as a variable of avro-js is", name)
	}
	if typeName, _ := attrs.Get("type").Text(); typeName == "error" && name == "Error" {
		n.unreadable = errEndlessConstructor
	}
	return nil
}

var errEndlessConstructor = js.RangeError("an error named Error calls itself for ever")
