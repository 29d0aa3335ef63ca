// Package layout observes Kafka messages that two libraries hold in structs of
// their own. It learns which fields a version has, and which may be null, by
// trying the library's encoder, so that neither side is told what to show.
package layout

import (
	"bytes"
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/kafkaparity/kafkaparity/diff"
)

// A Library is what is needed of one implementation, for one message at one version.
type Library struct {
	// Encode returns nil if the message cannot be written.
	Encode func(message any) []byte
	// Name gives a field the name that Kafka's JSON has for it, or "" to leave it out.
	Name func(parent reflect.Type, field string) string
	// Tags calls each with the unknown tagged fields held in a field named UnknownTags.
	Tags func(field reflect.Value, each func(id uint32, data []byte))
}

// A Layout lists the fields of a struct that are on the wire.
type Layout struct {
	Fields []Field
	// nullable names the fields that may be null, which few messages would show by themselves.
	nullable string
	tags     func(reflect.Value, func(uint32, []byte))
}

// A Field is one of them.
type Field struct {
	Index    int
	Name     string
	Nullable bool
	// Of is the layout of a struct, or of an array's structs.
	Of *Layout
}

// TagsField holds unknown tagged fields in both libraries.
const TagsField = "UnknownTags"

// Learn returns the layout of message, a pointer to a struct, which it overwrites.
func Learn(library Library, message any) *Layout {
	root := reflect.ValueOf(message).Elem()
	populate(root)
	l := learner{library, message, library.Encode(message)}
	return l.learn(root)
}

// populate gives each array of structs one element, and leaves nothing null.
func populate(v reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() && field.Name != TagsField {
				populate(value)
			}
		}
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		populate(v.Elem())
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		populate(v.Index(0))
	default:
	}
}

type learner struct {
	Library
	message any
	whole   []byte
}

func (l learner) learn(v reflect.Value) *Layout {
	layout := &Layout{tags: l.Tags}
	for field, value := range v.Fields() {
		if !field.IsExported() || field.Name == TagsField || field.Name == "Version" {
			continue
		}
		f := Field{Index: field.Index[0], Name: l.Name(v.Type(), field.Name)}
		switch {
		case f.Name == "":
			continue
		case value.Kind() == reflect.Struct:
			if f.Of = l.learn(value); len(f.Of.Fields) == 0 {
				continue
			}
		case bytes.Equal(l.with(value, other(value)), l.whole):
			continue
		case value.Kind() == reflect.Slice:
			null := l.with(value, reflect.Zero(value.Type()))
			if f.Nullable = null != nil && !bytes.Equal(null, l.with(value, other(value))); value.Index(0).Kind() == reflect.Struct {
				f.Of = l.learn(value.Index(0))
			}
		case value.Kind() == reflect.Pointer:
			null := l.with(value, reflect.Zero(value.Type()))
			f.Nullable = null != nil && !bytes.Equal(null, l.whole)
		}
		layout.Fields = append(layout.Fields, f)
	}
	slices.SortFunc(layout.Fields, func(a, b Field) int { return cmp.Compare(a.Name, b.Name) })
	for _, f := range layout.Fields {
		if f.Nullable {
			layout.nullable = strings.TrimSpace(layout.nullable + " " + f.Name)
		}
	}
	return layout
}

// with encodes the message with one field changed for the while.
func (l learner) with(field, value reflect.Value) []byte {
	old := reflect.New(field.Type()).Elem()
	old.Set(field)
	defer field.Set(old)
	field.Set(value)
	return l.Encode(l.message)
}

// other returns a value that differs from a populated one.
func other(v reflect.Value) reflect.Value {
	changed := reflect.New(v.Type()).Elem()
	switch v.Kind() {
	case reflect.Bool:
		changed.SetBool(!v.Bool())
	case reflect.String:
		changed.SetString(v.String() + "x")
	case reflect.Slice:
		changed.Set(v.Slice(0, 0))
	case reflect.Array:
		changed.Index(0).SetUint(1)
	case reflect.Pointer:
		changed.Set(other(v.Elem()).Addr())
	default:
		changed.SetInt(v.Int() ^ 4)
	}
	return changed
}

// Append appends a message, or a struct in one, as a [diff.Datum].
func (l *Layout) Append(dst []byte, v reflect.Value) []byte {
	dst = append(dst, '{')
	for _, f := range l.Fields {
		dst = append(f.append(diff.AppendName(dst, f.Name), v.Field(f.Index)), ',')
	}
	if l.nullable != "" {
		dst = append(diff.AppendText(diff.AppendName(dst, "may be null"), l.nullable), ',')
	}
	if tags := v.FieldByName(TagsField); tags.IsValid() {
		l.tags(tags, func(id uint32, data []byte) {
			dst = append(diff.AppendBytes(diff.AppendName(dst, "tag "+strconv.FormatUint(uint64(id), 10)), data), ',')
		})
	}
	return diff.Close(dst, '}')
}

func (f Field) append(dst []byte, v reflect.Value) []byte {
	switch kind := v.Kind(); {
	case kind == reflect.Pointer && v.IsNil(), kind == reflect.Slice && v.IsNil() && f.Nullable:
		return append(dst, "null"...)
	case kind == reflect.Pointer:
		return f.append(dst, v.Elem())
	case kind == reflect.Struct:
		return f.Of.Append(dst, v)
	case kind == reflect.Bool:
		return strconv.AppendBool(dst, v.Bool())
	case kind == reflect.String:
		// Quoted as Go does, since the bytes need not be UTF-8.
		quoted := strconv.QuoteToASCII(v.String())
		return diff.AppendText(dst, quoted[1:len(quoted)-1])
	case v.CanInt():
		return strconv.AppendInt(dst, v.Int(), 10)
	case v.Type().Elem().Kind() == reflect.Uint8:
		return diff.AppendBytes(dst, v.Bytes())
	}
	dst = append(dst, '[')
	for i := range v.Len() {
		dst = append(f.append(dst, v.Index(i)), ',')
	}
	return diff.Close(dst, ']')
}
