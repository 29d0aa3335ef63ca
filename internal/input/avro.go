package input

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kafkaparity/kafkaparity/impl/codec/avro"
	"github.com/kafkaparity/kafkaparity/impl/value"
)

// avroSchema reads a schema. The reference takes only one text, so a type that
// the file names and does not define is copied in from the .avsc files beside it.
func avroSchema(path string) (string, error) {
	text, err := readSchema(path)
	if err != nil {
		return "", err
	}
	invalid := avro.New(string(text)).Err()
	if invalid == nil || !strings.Contains(invalid.Error(), "undefined type name") {
		return string(text), nil
	}
	schema, err := value.Parse(string(text))
	if err != nil {
		return string(text), nil //nolint:nilerr // the codec words what is wrong with a schema
	}
	j := joiner{known: map[string][]definition{}, defined: map[string]string{}}
	if err := j.learnBeside(path); err != nil {
		return "", err
	}
	schema = j.join(schema, "")
	return schema.String(), j.err
}

// A definition is a named type in some file.
type definition struct {
	path   string
	schema value.Value
	// nested is set if it lies inside another. A file that is about the type comes before such a copy.
	nested bool
}

type joiner struct {
	known   map[string][]definition // by full name
	defined map[string]string       // outlines, by full name
	err     error
}

func (j *joiner) learnBeside(path string) error {
	entries, err := os.ReadDir(filepath.Dir(path))
	for _, entry := range entries {
		if !strings.EqualFold(filepath.Ext(entry.Name()), ".avsc") || entry.Name() == filepath.Base(path) {
			continue
		}
		other := filepath.Join(filepath.Dir(path), entry.Name())
		// A file that cannot be read matters only if it has a type that is needed, which is then undefined.
		if text, err := readSchema(other); err == nil {
			schema, _ := value.Parse(string(text))
			j.learn(other, schema, "", false)
		}
	}
	return err
}

func (j *joiner) learn(path string, schema value.Value, namespace string, nested bool) value.Value {
	name, namespace := definedName(schema, namespace)
	if name != "" {
		j.known[name] = append(j.known[name], definition{path, withFullName(schema, name), nested})
	}
	return mapTypes(schema, func(inner value.Value) value.Value { return j.learn(path, inner, namespace, nested || name != "") })
}

// join defines each type where it first occurs, and names it after that.
func (j *joiner) join(schema value.Value, namespace string) value.Value {
	if name, ok := schema.Text(); ok {
		if name = qualify(name, namespace); j.defined[name] != "" || len(j.known[name]) == 0 {
			return schema
		}
		schema = j.choose(name)
	}
	name, namespace := definedName(schema, namespace)
	if name != "" {
		own := outline(withFullName(schema, name), namespace).String()
		if first := j.defined[name]; first != "" {
			if first != own {
				j.err = fmt.Errorf("the schema and the files beside it define the type %s in different ways", name)
			}
			return value.String(name)
		}
		j.defined[name] = own
	}
	return mapTypes(schema, func(inner value.Value) value.Value { return j.join(inner, namespace) })
}

// outline names the types inside a schema, so that two copies are equal wherever each defines those.
func outline(schema value.Value, namespace string) value.Value {
	return mapTypes(schema, func(inner value.Value) value.Value {
		if name, ok := inner.Text(); ok {
			return value.String(qualify(name, namespace))
		}
		if name, _ := definedName(inner, namespace); name != "" {
			return value.String(name)
		}
		return outline(inner, namespace)
	})
}

func (j *joiner) choose(name string) value.Value {
	choices := j.known[name]
	if own := slices.DeleteFunc(slices.Clone(choices), func(d definition) bool { return d.nested }); len(own) > 0 {
		choices = own
	}
	for _, other := range choices[1:] {
		if other.schema.String() != choices[0].schema.String() {
			j.err = fmt.Errorf("%s and %s define the type %s in different ways: move one of them to another folder", choices[0].path, other.path, name)
		}
	}
	return choices[0].schema
}

func qualify(name, namespace string) string {
	if namespace == "" || strings.Contains(name, ".") {
		return name
	}
	return namespace + "." + name
}

// definedName returns the full name that a schema defines, if any, and the namespace inside it.
func definedName(schema value.Value, enclosing string) (name, namespace string) {
	kind, _ := schema.Get("type").Text()
	name, named := schema.Get("name").Text()
	if !named || !slices.Contains([]string{"record", "error", "enum", "fixed"}, kind) {
		return "", enclosing
	}
	if own, ok := schema.Get("namespace").Text(); ok {
		enclosing = own
	}
	name = qualify(name, enclosing)
	return name, name[:max(strings.LastIndex(name, "."), 0)]
}

// withFullName makes a definition mean the same wherever it is put.
func withFullName(schema value.Value, name string) value.Value {
	dot := strings.LastIndex(name, ".")
	members := slices.DeleteFunc(slices.Clone(schema.Members()), func(m value.Member) bool { return m.Name == "name" || m.Name == "namespace" })
	if members = append(members, value.Member{Name: "name", Value: value.String(name[dot+1:])}); dot >= 0 {
		members = append(members, value.Member{Name: "namespace", Value: value.String(name[:dot])})
	}
	return value.Object(members...)
}

// mapTypes returns a schema with f applied, in order, to the types directly inside it.
func mapTypes(schema value.Value, f func(value.Value) value.Value) value.Value {
	mapItems := func(list value.Value, f func(value.Value) value.Value) value.Value {
		items := slices.Clone(list.Items())
		for i := range items {
			items[i] = f(items[i])
		}
		return value.Array(items...)
	}
	mapMember := func(object value.Value, name string, f func(value.Value) value.Value) value.Value {
		members := slices.Clone(object.Members())
		i := slices.IndexFunc(members, func(m value.Member) bool { return m.Name == name })
		if i < 0 {
			return object
		}
		members[i].Value = f(members[i].Value)
		return value.Object(members...)
	}
	switch kind, _ := schema.Get("type").Text(); {
	case schema.Kind() == value.KindArray:
		return mapItems(schema, f)
	case kind == "array":
		return mapMember(schema, "items", f)
	case kind == "map":
		return mapMember(schema, "values", f)
	}
	return mapMember(schema, "fields", func(fields value.Value) value.Value {
		return mapItems(fields, func(field value.Value) value.Value { return mapMember(field, "type", f) })
	})
}
