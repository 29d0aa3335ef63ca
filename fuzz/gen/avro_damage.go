package gen

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz/shape"
)

var avroWords = append(strings.Fields(`type name namespace aliases fields symbols items values size default order logicalType protocol types
	messages request response errors one-way record error enum fixed array map union ignore a.b .a 1a constructor toString __proto__`), shape.AvroPrimitives...)

// damagedAvroSchema returns a schema that is probably not valid.
func (s *Source) damagedAvroSchema(schema string) string {
	if s.OneIn(4) {
		if changed := s.withOtherDefault(schema); changed != schema {
			return changed
		}
	}
	if s.OneIn(10) {
		schema = `{"protocol":"P","namespace":"x","types":[` + schema + `],"messages":{"m":{"request":[],"response":` +
			pick(s, `"null"`, `"int"`) + `,"errors":[` + pick(s, "", `"int"`) + `],"one-way":` + pick(s, "false", "true") + `}}}`
	}
	for range pick(s, 1, 1, 1, 2, 3) {
		if s.OneIn(2) {
			schema = s.withOtherAttribute(schema)
		} else {
			schema = s.damageTree(schema, avroWords)
		}
	}
	if s.OneIn(20) {
		return strings.ToValidUTF8(string(s.damageText([]byte(schema))), "?")
	}
	return schema
}

// withOtherDefault gives one field, if there is any, a default that may not be of its type.
func (s *Source) withOtherDefault(schema string) string {
	root, _ := diff.ParseTree(schema)
	var fields []diff.Tree
	for node := range shape.Nodes(root) {
		fields = append(fields, node.Get("fields").Children...)
	}
	if fields = slices.DeleteFunc(fields, func(field diff.Tree) bool { return !field.IsObject() }); len(fields) == 0 {
		return schema
	}
	field := pick(s, fields...)
	fallback := pick(s, "null", "null", "true", "1.5", `""`, `"é"`, `"Ā"`, `"S0"`, "[]", "[null]", "{}", `{"f0":0}`, `{"int":1}`, strconv.FormatInt(s.integer(64), 10), s.odd())
	if own := field.Get("default").Text; own != "" && s.OneIn(2) {
		fallback = s.damageTree(own, avroWords)
	}
	return shape.With(schema, field, `"default":`+fallback)
}

// withOtherAttribute sets one attribute, that an object has or might have, to what a parser is likely to treat apart.
func (s *Source) withOtherAttribute(schema string) string {
	root, _ := diff.ParseTree(schema)
	objects := slices.DeleteFunc(slices.Collect(shape.Nodes(root)), func(node diff.Tree) bool { return !node.IsObject() || len(node.Children) == 0 })
	if len(objects) == 0 {
		return schema
	}
	object := pick(s, objects...)
	attribute := pick(s, object.Children...).Name
	if s.OneIn(3) {
		attribute = pick(s, "namespace", "aliases", "logicalType", "order")
	}
	// One of the schema's own names makes a reference: to an open type, or across namespaces.
	value := pick(s, "null", pick(s, "0", "-0", "false", `""`), `{"toString":0}`, s.odd(), s.nearNumber("1"), `"constructor"`, `"`+pick(s, inheritedNames...)+`"`,
		`"`+pick(s, avroWords...)+`"`, cmp.Or(pick(s, objects...).Get("name").Text, `"R"`))
	if s.OneIn(5) {
		value = "[" + value + "]"
	}
	return shape.With(schema, object, string(diff.AppendText(nil, attribute))+":"+value)
}
