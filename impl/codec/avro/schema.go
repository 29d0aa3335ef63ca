package avro

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/kafkaparity/kafkaparity/impl/internal/js"
	"github.com/kafkaparity/kafkaparity/impl/limit"
	"github.com/kafkaparity/kafkaparity/impl/quirk"
	"github.com/kafkaparity/kafkaparity/impl/value"
)

// A compiler makes avro-js's checks, in its order and with its messages.
type compiler struct {
	quirks    quirk.Set
	named     map[string]*node
	namespace value.Value // of any type, since avro-js coerces it late
	budget    limit.Budget
	// canonical is for the Parsing Canonical Form, where a name with no dot is in no namespace, wherever it stands.
	canonical bool

	// secondLook is what avro-js will find wrong with the open record's defaults
	// when it copies them again, once the record is whole.
	secondLook         error
	lastPassedForArray bool
	lastMap            js.Map
}

func (c *compiler) compile(schema string) (*node, error) {
	var options value.ParseOptions
	// avro-long-float: a long default is rounded before it is checked.
	if c.quirks.Has(quirk.AvroLongFloat) {
		options.Quirks = quirk.JSONNumberRounding
	}
	attrs, err := options.Parse(schema)
	if _, notJSON := errors.AsType[*value.SyntaxError](err); notJSON {
		if strings.Contains(schema, "/") {
			return nil, fmt.Errorf("the schema is not JSON (%s), and %w", err.Error(), &limit.Error{Limit: limit.SchemaFile})
		}
		// payload-in-errors: avro-js calls the whole text an undefined name.
		if strings.ContainsAny(schema, `{["`) && !c.quirks.Has(quirk.PayloadInErrors) {
			return nil, errors.New("the schema is not JSON: " + err.Error())
		}
		attrs = value.String(schema) // a bare name, such as: string
	} else if err != nil {
		return nil, err
	}
	c.named, c.budget = map[string]*node{}, limit.Limits{}.Budget()
	if attrs.IsNullish() {
		return nil, js.TypeError(`the schema is null (did you mean "null"?)`)
	}
	if js.Truthy(attrs.Get("protocol")) {
		return nil, c.protocol(attrs)
	}
	return c.node(attrs)
}

func (c *compiler) node(attrs value.Value) (*node, error) {
	switch attrs.Kind() {
	case value.KindUndefined:
		return nil, js.TypeError("a field has no type")
	case value.KindNull:
		return nil, errors.New(`invalid type: null (did you mean "null"?)`)
	case value.KindString:
		name, _ := attrs.Text()
		return c.reference(name)
	case value.KindArray:
		return c.union(attrs.Items())
	default:
		defer c.scope(attrs)()
		return c.definition(attrs)
	}
}

func (c *compiler) definition(attrs value.Value) (*node, error) {
	// avro-reserved-names: logical types are ignored, but only after a look in a plain object.
	if c.quirks.Has(quirk.AvroReservedNames) {
		if name, err := js.ToString(attrs.Get("logicalType")); err != nil || name == "constructor" {
			return impostor(attrs), err
		}
	}
	typeName, err := js.ToString(attrs.Get("type"))
	if err != nil {
		return nil, err
	}
	if primitive, ok := primitiveNamed(typeName); ok {
		return primitive, nil
	}
	switch typeName {
	case "record", "error", "request":
		return c.record(attrs)
	case "enum":
		return c.enum(attrs)
	case "fixed":
		return c.fixed(attrs)
	case "array":
		return c.collection(kindArray, "items", attrs)
	case "map":
		return c.collection(kindMap, "values", attrs)
	case "union":
		return nil, fmt.Errorf("non-array union schema: %s", asJSON(attrs))
	}
	if c.reserved(typeName) {
		if typeName == "constructor" {
			return impostor(attrs), nil
		}
		return nil, errImpostor
	}
	return nil, fmt.Errorf("unknown type: %s", asJSON(attrs.Get("type")))
}

func primitiveNamed(name string) (*node, bool) {
	i := slices.Index(kindNames[:kindRecord], name)
	if i < 0 {
		return nil, false
	}
	return &node{kind: kind(i)}, true
}

func (c *compiler) collection(k kind, attribute string, attrs value.Value) (*node, error) {
	if !js.Truthy(attrs.Get(attribute)) {
		return nil, fmt.Errorf("missing %s %s: %s", kindNames[k], attribute, asJSON(attrs))
	}
	element, err := c.node(attrs.Get(attribute))
	return &node{kind: k, element: element}, err
}

func (c *compiler) union(branches []value.Value) (*node, error) {
	if len(branches) == 0 {
		return nil, errors.New("empty union")
	}
	n := &node{kind: kindUnion}
	for _, attrs := range branches {
		branch, err := c.node(attrs)
		if err != nil {
			return nil, err
		}
		n.branches = append(n.branches, branch)
	}
	seen := make(map[string]bool, len(branches))
	for _, branch := range n.branches {
		switch name := branch.branchName(); {
		case branch.kind == kindUnion:
			return nil, errors.New("unions cannot be directly nested")
		case branch.kind == kindImpostor:
			return nil, errImpostor
		case seen[name] || c.reserved(name):
			return nil, fmt.Errorf("duplicate union name: %q", name)
		default:
			seen[name] = true
		}
	}
	return n, nil
}

func (c *compiler) enum(attrs value.Value) (*node, error) {
	symbols := attrs.Get("symbols").Items()
	if len(symbols) == 0 {
		return nil, fmt.Errorf("invalid %s enum symbols: %s", asJSON(attrs.Get("name")), asJSON(attrs))
	}
	n := &node{kind: kindEnum, symbols: symbols, symbolSet: make(map[string]bool, len(symbols))}
	if err := c.define(n, attrs); err != nil {
		return nil, err
	}
	for _, symbol := range symbols {
		name, err := js.ToString(symbol)
		switch {
		case err != nil:
			return nil, err
		case !validName(name):
			return nil, fmt.Errorf("invalid %s symbol: %s", n, asJSON(symbol))
		case n.symbolSet[name] || c.reserved(name):
			return nil, fmt.Errorf("duplicate %s symbol: %s", n, asJSON(symbol))
		}
		n.symbolSet[name] = true
	}
	return n, nil
}

func (c *compiler) fixed(attrs value.Value) (*node, error) {
	size, ok, err := asInt32(attrs.Get("size"))
	if err != nil {
		return nil, err
	}
	if !ok || size < 1 {
		return nil, fmt.Errorf("invalid %s fixed size: %s", asJSON(attrs.Get("name")), asJSON(attrs.Get("size")))
	}
	n := &node{kind: kindFixed, size: size}
	return n, c.define(n, attrs)
}

// asInt32 is the test v === (v | 0), whose right side can throw.
func asInt32(v value.Value) (n int, ok bool, err error) {
	if _, err := js.ToNumber(v); err != nil {
		return 0, false, err
	}
	wide, ok := v.Int64()
	return int(wide), ok && wide >= math.MinInt32 && wide <= math.MaxInt32, nil
}

func (c *compiler) record(attrs value.Value) (*node, error) {
	n := &node{kind: kindRecord}
	if err := c.define(n, attrs); err != nil {
		return nil, err
	}
	if attrs.Get("fields").Kind() != value.KindArray {
		return nil, fmt.Errorf("non-array %s fields", n.name)
	}
	defer func(outer error) { c.secondLook = outer }(c.secondLook)
	c.secondLook = nil
	seen, repeated := map[string]bool{}, false
	for _, fieldAttrs := range attrs.Get("fields").Items() {
		f, err := c.field(fieldAttrs)
		if err != nil {
			return nil, err
		}
		repeated = repeated || seen[f.name] || c.reserved(f.name)
		n.fields, seen[f.name] = append(n.fields, f), true
	}
	if repeated {
		return nil, fmt.Errorf("duplicate %s field name", n.name)
	}
	if n.complete = true; c.secondLook != nil {
		return nil, c.secondLook
	}
	return n, c.checkFunctionName(n, attrs)
}

func (c *compiler) field(attrs value.Value) (f field, err error) {
	if attrs.IsNullish() {
		return f, js.TypeError("a field is null")
	}
	if f.name, _ = attrs.Get("name").Text(); !validName(f.name) {
		return f, fmt.Errorf("invalid field name: %s", formatName(attrs.Get("name")))
	}
	if f.node, err = c.node(attrs.Get("type")); err != nil {
		return f, err
	}
	if order := attrs.Get("order"); !order.IsUndefined() {
		if text, _ := order.Text(); text != "ascending" && text != "descending" && text != "ignore" {
			return f, fmt.Errorf("invalid order: %s", asJSON(order))
		}
	}
	if given := attrs.Get("default"); !given.IsUndefined() {
		if f.fallback, err = c.checkDefault(f.node, given); err != nil && !c.quirks.Has(quirk.PayloadInErrors) {
			err = fmt.Errorf("%w, in the default of field %s", err, f.name)
		}
	}
	return f, err
}

// formatName is Node's %s.
func formatName(name value.Value) string {
	if text, ok := name.Text(); ok {
		return text
	}
	if f, ok := name.Float64(); ok && f == 0 && math.Signbit(f) {
		return "-0"
	}
	return name.String()
}
