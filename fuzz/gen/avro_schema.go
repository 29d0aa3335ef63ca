package gen

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

var (
	// scriptNames are valid in Avro, and mean something in JavaScript or in avro-js's generated code.
	scriptNames = append(strings.Fields(`class default new this typeof enum in do super let static await yield eval tap arguments t0 t1 t2 t01 v0 Error Object length toJSON`), inheritedNames...)

	logicalTypes = map[string][]string{
		"int": {"date", "time-millis"}, "long": {"timestamp-millis", "timestamp-nanos", "time-micros"}, "string": {"uuid"}, "bytes": {"decimal"},
	}
)

// Choices of a type. Those before these are primitives, and the last two count double.
const (
	enumKind = 7 + iota
	fixedKind
	recordKind
	arrayKind
	mapKind
	unionKind
	_
	referenceKind
)

// An avroAuthor writes a schema that the specification allows.
type avroAuthor struct {
	*Source
	// kinds, if set, are those of most types. With defaults, most fields have one.
	kinds    []int
	defaults bool
	defined  []string // full names
	// How likely namespaces and JavaScript's names are: one in this many, or 0 for never.
	namespaceOdds, scriptOdds int
	types                     int // how many more may be written
}

// An authored type has its text, what sets it apart in a union, and a valid default if one is known.
type authored struct{ text, branch, fallback string }

// avroSchema returns a valid schema.
func (s *Source) avroSchema() string {
	a := avroAuthor{Source: s, namespaceOdds: pick(s, 0, 0, 0, 0, 2), scriptOdds: pick(s, 0, 0, 0, 0, 0, 0, 0, 4), types: pick(s, 1, 3, 6, 10, 16)}
	if s.OneIn(60) {
		a.types = s.between(30, 140)
	}
	if a.types > 3 && !s.OneIn(4) {
		return a.record("", a.types/2+1).text
	}
	return a.any("", true).text
}

// smallAvroSchema returns a valid schema of one type, seldom a primitive, alone or as a record's field.
func (s *Source) smallAvroSchema() string {
	a := avroAuthor{Source: s, namespaceOdds: pick(s, 0, 0, 2), scriptOdds: pick(s, 0, 0, 0, 4), types: 1}
	t := a.ofKind(s.between(6, 13), "", true)
	if s.OneIn(3) {
		return t.text
	}
	return `{"type":"record","name":"R","fields":[{"name":"f","type":` + t.text + "}]}"
}

// themedAvroAuthor picks a writer of small, valid schemas that each lean on one feature.
func (s *Source) themedAvroAuthor() func() string {
	return pick(s, s.defaultedAvroSchema, s.defaultedAvroSchema, s.scriptedAvroSchema, s.scriptedAvroSchema, s.namespacedAvroSchema)
}

// scriptedAvroSchema returns a small, valid schema whose every name means something to JavaScript.
func (s *Source) scriptedAvroSchema() string {
	a := avroAuthor{Source: s, scriptOdds: 1, namespaceOdds: pick(s, 0, 0, 2), types: 2}
	return a.record("", s.Intn(3)).text
}

// namespacedAvroSchema returns a valid schema of named types inside each other. They stand in unions, which show their full names.
func (s *Source) namespacedAvroSchema() string {
	a := avroAuthor{Source: s, namespaceOdds: 2, types: 5, kinds: []int{enumKind, recordKind, unionKind, unionKind, referenceKind}}
	return a.record("", 2).text
}

// defaultedAvroSchema returns a valid schema that is about one field's default, in a few collections, unions and records.
func (s *Source) defaultedAvroSchema() string {
	a := avroAuthor{Source: s, types: 3, kinds: []int{arrayKind, mapKind, mapKind, unionKind, recordKind, recordKind, referenceKind}, defaults: true}
	t := a.any("", true)
	if t.fallback == "" {
		return t.text
	}
	schema := `{"type":"record","name":"R","fields":[{"name":"f","type":` + t.text + `,"default":` + t.fallback + "}]}"
	if s.OneIn(2) { // a default that leans on that one
		return `{"type":"record","name":"Outer","fields":[{"name":"r","type":` + schema + `,"default":{}}]}`
	}
	return schema
}

func (a *avroAuthor) any(namespace string, unions bool) authored {
	choice := a.Intn(16)
	if a.kinds != nil && !a.OneIn(4) {
		choice = pick(a.Source, a.kinds...)
	}
	if a.types--; a.types < 0 {
		choice %= enumKind
	}
	return a.ofKind(choice, namespace, unions)
}

func (a *avroAuthor) ofKind(choice int, namespace string, unions bool) authored {
	switch choice {
	case enumKind:
		return a.enum(namespace)
	case fixedKind:
		size := 1 + a.length()%300
		attributes, name, _ := a.name(namespace)
		return authored{fmt.Sprintf(`{"type":"fixed",%s,"size":%d}`, attributes, size), name, `"` + strings.Repeat("ÿ", size) + `"`}
	case recordKind:
		return a.record(namespace, a.Intn(4))
	case arrayKind:
		items := a.any(namespace, true)
		return authored{`{"type":"array","items":` + items.text + "}", "array", "[" + pick(a.Source, "", items.fallback) + "]"}
	case mapKind:
		values := a.any(namespace, true)
		fallback := "{}"
		if values.fallback != "" && !a.OneIn(4) {
			fallback = `{"` + pick(a.Source, "k", "1", "__proto__", "__proto__") + `":` + values.fallback + "}"
		}
		return authored{`{"type":"map","values":` + values.text + "}", "map", fallback}
	case unionKind, unionKind + 1:
		if unions {
			return a.union(namespace)
		}
	case referenceKind, referenceKind + 1:
		if reference, ok := a.reference(namespace, unions); ok {
			return reference
		}
	}
	if a.defaults && a.OneIn(3) {
		return a.primitive("bytes") // the one whose default is not its JSON
	}
	return a.primitive(pick(a.Source, "int", "long", "long", "string", "string", "bytes", "double", "float", "boolean", "null"))
}

func (a *avroAuthor) primitive(kind string) authored {
	t := authored{text: `"` + kind + `"`, branch: kind}
	if logical := logicalTypes[kind]; a.OneIn(6) {
		t.text = `{"type":"` + kind + `"}`
		if logical != nil {
			t.text = `{"type":"` + kind + `","logicalType":"` + pick(a.Source, logical...) + `","precision":9}`
		}
	}
	switch kind {
	case "null":
		t.fallback = "null"
	case "boolean":
		t.fallback = "true"
	case "int":
		t.fallback = strconv.FormatInt(a.integer(32), 10)
	case "long":
		t.fallback = strconv.FormatInt(a.integer(pick(a.Source, 32, 32, 54, 64)), 10)
	case "float", "double":
		t.fallback = "1.5"
	default:
		t.fallback = `"é"`
	}
	return t
}

// reference names an earlier type. Outside a union it may be one that is still
// open, so it goes in an array, where a value can end.
func (a *avroAuthor) reference(namespace string, outsideUnion bool) (authored, bool) {
	if len(a.defined) == 0 {
		return authored{}, false
	}
	name := pick(a.Source, a.defined...)
	written := name
	if short, ok := strings.CutPrefix(name, namespace+"."); ok && !strings.Contains(short, ".") && a.OneIn(2) {
		written = short
	}
	if outsideUnion {
		return authored{`{"type":"array","items":"` + written + `"}`, "array", "[]"}, namespace == "" || strings.Contains(name, ".")
	}
	return authored{text: `"` + written + `"`, branch: name}, namespace == "" || strings.Contains(name, ".")
}

func (a *avroAuthor) union(namespace string) authored {
	// One branch is a primitive, so that a recursive value can end.
	ending := a.primitive(pick(a.Source, "null", "null", "null", "int", "string"))
	branches := []authored{ending}
	for range pick(a.Source, 1, 1, 2, 0, a.Intn(a.types+1)) {
		before := len(a.defined)
		if next := a.any(namespace, false); slices.ContainsFunc(branches, func(b authored) bool { return b.branch == next.branch }) {
			a.defined = a.defined[:before]
		} else {
			branches = append(branches, next)
		}
	}
	if a.OneIn(4) != a.defaults { // a default is of the first
		branches = append(branches[1:], ending)
	}
	texts := make([]string, len(branches))
	for i, branch := range branches {
		texts[i] = branch.text
	}
	return authored{"[" + strings.Join(texts, ",") + "]", "union", branches[0].fallback}
}

// label returns a name that is not among taken.
func (a *avroAuthor) label(prefix string, taken []string) string {
	if a.scriptOdds > 0 && a.OneIn(a.scriptOdds) {
		if name := pick(a.Source, scriptNames...); !slices.ContainsFunc(taken, func(full string) bool { return strings.HasSuffix("."+full, "."+name) }) {
			return name
		}
	}
	if a.OneIn(10) {
		prefix = pick(a.Source, "_", "z", "Z", "A", "a_9")
	}
	return prefix + strconv.Itoa(len(taken))
}

// name defines a type, and returns its attributes, its full name and its namespace.
func (a *avroAuthor) name(outer string) (attributes, full, namespace string) {
	short := a.label("T", a.defined)
	attributes, namespace = `"name":"`+short+`"`, outer
	if len(a.defined) == 0 && a.OneIn(3) || a.namespaceOdds > 0 && a.OneIn(a.namespaceOdds) {
		namespace = pick(a.Source, "x", "y", "x.y")
		switch way := a.Intn(4); {
		case a.namespaceOdds == 0 || way == 0:
			attributes += `,"namespace":"` + namespace + `"`
		case way == 1:
			attributes, namespace = attributes+`,"namespace":""`, ""
		default:
			attributes = `"name":"` + namespace + "." + short + `"` + pick(a.Source, "", `,"namespace":"other"`)
		}
	}
	if a.OneIn(10) {
		attributes += pick(a.Source, `,"aliases":["Old"]`, `,"aliases":["x.Old","_"]`, `,"doc":"a/b"`)
	}
	full = strings.TrimPrefix(namespace+"."+short, ".")
	a.defined = append(a.defined, full)
	return attributes, full, namespace
}

func (a *avroAuthor) enum(namespace string) authored {
	attributes, name, _ := a.name(namespace)
	var symbols []string
	for range pick(a.Source, 1, 2, 3, 5, 1+a.size(140)) {
		symbols = append(symbols, a.label("S", symbols))
	}
	return authored{`{"type":"enum",` + attributes + `,"symbols":["` + strings.Join(symbols, `","`) + `"]}`, name, `"` + pick(a.Source, symbols...) + `"`}
}

func (a *avroAuthor) record(outer string, size int) authored {
	attributes, name, namespace := a.name(outer)
	var labels, fields, fallbacks []string
	known := 0 // how many fields have a valid default
	for range size {
		label, t := a.label("f", labels), a.any(namespace, true)
		field := `{"name":"` + label + `","type":` + t.text
		if t.fallback != "" {
			own := a.OneIn(5) != a.defaults
			if known++; own {
				field += `,"default":` + t.fallback
			}
			// The record's default may leave out a field that has its own.
			if !own || a.OneIn(2) {
				fallbacks = append(fallbacks, `"`+label+`":`+t.fallback)
			}
		}
		if a.OneIn(12) {
			field += `,"order":"` + pick(a.Source, "ascending", "descending", "ignore") + `"`
		}
		labels, fields = append(labels, label), append(fields, field+"}")
	}
	t := authored{text: `{"type":"` + pick(a.Source, "record", "record", "error") + `",` + attributes + `,"fields":[` + strings.Join(fields, ",") + "]}", branch: name}
	if known == len(fields) {
		t.fallback = "{" + strings.Join(fallbacks, ",") + "}"
	}
	return t
}
