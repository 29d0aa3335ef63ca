package avro

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// A fitting finds the parts of a Go type that would silently read as zero. It
// holds the pairs that it has seen, since both sides can be recursive.
type fitting map[pairing]bool

type pairing struct {
	target reflect.Type
	node   *node
}

func (seen fitting) check(target reflect.Type, n *node, path string) error {
	if seen[pairing{target, n}] {
		return nil
	}
	seen[pairing{target, n}] = true
	kind := target.Kind()
	switch {
	case n.kind == kindUnion:
		return seen.checkUnion(target, n, path)
	case kind == reflect.Pointer:
		return seen.check(target.Elem(), n, path)
	case n.kind == kindRecord && kind == reflect.Struct:
		return seen.checkFields(target, n, path)
	case n.kind == kindArray && (kind == reflect.Slice || kind == reflect.Array), n.kind == kindMap && kind == reflect.Map:
		return seen.check(target.Elem(), n.element, path+"[]")
	}
	return nil
}

func (seen fitting) checkUnion(target reflect.Type, n *node, path string) error {
	others := slices.DeleteFunc(slices.Clone(n.branches), func(branch *node) bool { return branch.kind == kindNull })
	canBeNil := slices.Contains([]reflect.Kind{reflect.Pointer, reflect.Interface, reflect.Map, reflect.Slice}, target.Kind())
	if len(others) < len(n.branches) && !canBeNil {
		return fmt.Errorf("%s can be null: make it a *%s", path, target)
	}
	// One struct may serve several branches, each with some of its fields.
	if len(others) != 1 {
		return nil
	}
	return seen.check(target, others[0], path)
}

func (seen fitting) checkFields(target reflect.Type, n *node, path string) error {
	for goField := range target.Fields() {
		name, options, _ := strings.Cut(goField.Tag.Get("avro"), ",")
		inner := goField.Type
		if inner.Kind() == reflect.Pointer {
			inner = inner.Elem()
		}
		var err error
		switch inlined := goField.Anonymous && name == "" || options == "inline"; {
		case name == "-":
		case inlined && inner.Kind() == reflect.Struct:
			err = seen.check(inner, n, path)
		case goField.IsExported():
			err = seen.checkField(goField, name, n, path+"."+goField.Name)
		case name != "":
			err = fmt.Errorf("%s.%s has a tag, but is not exported", path, goField.Name)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (seen fitting) checkField(goField reflect.StructField, name string, n *node, path string) error {
	if name == "" {
		name = goField.Name
	}
	names := make([]string, len(n.fields))
	for i, f := range n.fields {
		if names[i] = f.name; f.name == name {
			return seen.check(goField.Type, f.node, path)
		}
	}
	return fmt.Errorf(`record %s has no field %q for %s: tag it avro:"-", or with one of %v`, n.name, name, path, names)
}
