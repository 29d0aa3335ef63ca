package avro

import (
	"github.com/kafkaparity/kafkaparity/impl/internal/js"
	"github.com/kafkaparity/kafkaparity/impl/value"
)

var errImpostor = js.TypeError("a type has the name of a property of JavaScript's objects")

// impostor returns a JavaScript object in the place of a type. It arises only
// under avro-reserved-names, and fails when it is used.
func impostor(really value.Value) *node { return &node{kind: kindImpostor, really: really} }

// inheritedImpostor is what every object has under that name: its prototype, or a function, which prints as its name.
func inheritedImpostor(name string) *node {
	switch name {
	case "__proto__":
		return impostor(value.Record())
	case "constructor":
		name = "Object"
	}
	return impostor(value.String(name))
}

// byNames puts its name in the place of whatever has one, as avro-js does in printing a type.
func byNames(v value.Value) value.Value {
	if js.Truthy(v.Get("name")) {
		v = v.Get("name")
	}
	switch v.Kind() {
	case value.KindArray:
		var items []value.Value
		for _, item := range v.Items() {
			items = append(items, byNames(item))
		}
		return value.Array(items...)
	case value.KindObject:
		var members []value.Member
		for _, m := range v.Members() {
			members = append(members, value.Member{Name: m.Name, Value: byNames(m.Value)})
		}
		return value.Record(members...)
	default:
		return v
	}
}
