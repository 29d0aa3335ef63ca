package avro

import (
	"errors"
	"fmt"
	"math"

	"github.com/kafkaparity/kafkaparity/impl/internal/js"
	"github.com/kafkaparity/kafkaparity/impl/internal/utf"
	"github.com/kafkaparity/kafkaparity/impl/quirk"
	"github.com/kafkaparity/kafkaparity/impl/value"
)

// checkDefault validates a field's default as avro-js does, and returns it in
// decoded shape. Decoding never uses a default, but a bad one fails the schema.
func (c *compiler) checkDefault(n *node, given value.Value) (value.Value, error) {
	// Defaults that are checked again for each that leans on them can grow exponentially.
	if err := c.budget.Spend(1); err != nil {
		return given, err
	}
	valid := false
	switch n.kind {
	case kindNull:
		valid = given.Kind() == value.KindNull
	case kindBoolean:
		valid = given.Kind() == value.KindBool
	case kindFloat, kindDouble:
		valid = given.Kind() == value.KindNumber
	case kindString:
		valid = given.Kind() == value.KindString
	case kindInt:
		var err error
		if _, valid, err = asInt32(given); err != nil {
			return given, err
		}
	case kindLong:
		long, whole := given.Int64()
		valid = whole && (!c.quirks.Has(quirk.AvroLongFloat) || math.Abs(float64(long)) <= maxSafeLong)
	case kindEnum:
		symbol, err := js.ToString(given)
		if err != nil {
			return given, err
		}
		valid = n.symbolSet[symbol] || c.reserved(symbol)
	case kindBytes, kindFixed:
		text, ok := given.Text()
		if !ok {
			return given, fmt.Errorf("cannot coerce to buffer: %s", asJSON(given))
		}
		var b []byte
		for _, unit := range utf.Units(text) {
			b = append(b, byte(unit))
		}
		given, valid = value.Bytes(b), n.kind == kindBytes || len(b) == n.size
	case kindUnion:
		first, err := c.checkDefault(n.branches[0], given)
		return inBranch(n.branches[0], first), err
	case kindRecord:
		return c.checkRecordDefault(n, given)
	case kindArray, kindMap:
		if n.kind == kindArray && given.Kind() == value.KindArray || n.kind == kindMap && given.Kind() == value.KindObject {
			return c.checkCollectionDefault(n, given)
		}
	case kindImpostor:
		return given, errImpostor
	}
	if !valid {
		return given, fmt.Errorf("invalid %s: %s", n, asJSON(given))
	}
	return given, nil
}

func (c *compiler) checkCollectionDefault(n *node, given value.Value) (value.Value, error) {
	m := js.Map{Quirks: c.quirks}
	var items []value.Value
	earlier, passesForArray := c.secondLook, false
	for _, entry := range js.Entries(given) {
		before, isPrototype := c.secondLook, m.SetsPrototype(entry.Name)
		checked, err := c.checkDefault(n.element, entry.Value)
		if n.element.kind == kindMap {
			m.Inner = &c.lastMap
		}
		if err == nil {
			err = m.Set(entry.Name, checked)
		}
		if err != nil {
			return given, err
		}
		if items = append(items, checked); isPrototype {
			c.secondLook, passesForArray = before, checked.Kind() == value.KindArray || n.element.kind == kindMap && c.lastPassedForArray
		}
	}
	if n.kind == kindArray {
		return value.Array(items...), nil
	}
	c.lastMap = m
	// proto-key-dropped: a map with an array for its prototype is no map on a second look.
	if c.lastPassedForArray = passesForArray; passesForArray && earlier == nil {
		c.secondLook = fmt.Errorf("invalid %s: %s", n, asJSON(m.Object()))
	}
	return m.Object(), nil
}

func (c *compiler) checkRecordDefault(n *node, given value.Value) (value.Value, error) {
	if !n.complete {
		return given, js.TypeError("a default of type %s stands inside that record", n)
	}
	if given.IsNullish() && len(n.fields) > 0 {
		return given, js.TypeError("the default for record %s is %s", n, given)
	}
	byName := make(map[string]value.Value)
	for _, m := range given.Members() {
		byName[m.Name] = m.Value
	}
	byName["length"] = js.Length(given) // a string or an array has this one member
	members := make([]value.Member, len(n.fields))
	for i, f := range n.fields {
		part := byName[f.name]
		// avro-reserved-names: a method passes for the field's value.
		if part.IsUndefined() && c.quirks.Has(quirk.AvroReservedNames) && js.HasMethod(given, f.name) {
			part = methodAs(f.node)
		} else if part.IsUndefined() && !f.fallback.IsUndefined() {
			// avro-default-rechecked: the field's own default, decoded, is checked again as if it were JSON.
			if !c.quirks.Has(quirk.AvroDefaultRechecked) && given.Kind() == value.KindObject {
				continue
			}
			part = f.fallback
		}
		checked, err := c.checkDefault(f.node, part)
		if err != nil {
			return given, err
		}
		members[i] = value.Member{Name: f.name, Value: checked}
	}
	// avro-reserved-names: a default is made by the same constructor as a value that is read.
	if errors.Is(n.unreadable, errEndlessConstructor) {
		return given, n.unreadable
	}
	return value.Record(members...), nil
}

// methodAs stands in for a function as a default of that type. A record finds no members in it, and the rest print it as undefined.
func methodAs(n *node) value.Value {
	if n.kind == kindUnion {
		n = n.branches[0]
	}
	if n.kind == kindRecord {
		return value.Record()
	}
	return value.Undefined()
}
