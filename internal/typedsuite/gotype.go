package typedsuite

import (
	"cmp"
	"fmt"
	"maps"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz/shape"
)

var (
	anyType = reflect.TypeFor[any]()

	plainTypes = map[string]reflect.Type{
		"boolean": reflect.TypeFor[bool](), "int": reflect.TypeFor[int32](), "long": reflect.TypeFor[int64](), "double": reflect.TypeFor[float64](),
		"string": reflect.TypeFor[string](), "enum": reflect.TypeFor[string](),
	}
	// JSON has no bytes, and its numbers are doubles.
	jsonTypes = map[string]reflect.Type{"float": plainTypes["double"], "bytes": plainTypes["string"], "fixed": plainTypes["string"]}
	avroTypes = map[string]reflect.Type{
		"float": reflect.TypeFor[float32](), "bytes": reflect.TypeFor[[]byte](), "fixed": reflect.TypeFor[[]byte](),
		"date": reflect.TypeFor[time.Time](), "timestamp-millis": reflect.TypeFor[time.Time](), "timestamp-nanos": reflect.TypeFor[time.Time](),
		"time-millis": reflect.TypeFor[time.Duration](), "time-micros": reflect.TypeFor[time.Duration](), "decimal": reflect.TypeFor[*big.Rat](),
	}
)

func logicalType(t *shape.AvroType) string {
	name, _ := t.Source.Get("logicalType").Unquoted()
	return name
}

// goType returns the type that a user would write for t, with tags for that format.
// Reflection cannot make a recursive type, so a record inside itself is any.
func goType(t *shape.AvroType, format string) reflect.Type {
	return typeMaker{format, map[*shape.AvroType]reflect.Type{}}.of(t)
}

type typeMaker struct {
	format  string
	records map[*shape.AvroType]reflect.Type
}

func (m typeMaker) of(t *shape.AvroType) reflect.Type {
	switch t.Kind {
	case "array":
		return reflect.SliceOf(m.of(t.Parts[0]))
	case "map":
		return reflect.MapOf(plainTypes["string"], m.of(t.Parts[0]))
	case "union":
		if null := slices.IndexFunc(t.Parts, func(b *shape.AvroType) bool { return b.Kind == "null" }); null >= 0 && len(t.Parts) == 2 {
			if other := m.of(t.Parts[1-null]); other != anyType {
				return reflect.PointerTo(other)
			}
		}
		return anyType
	case "record":
		return m.record(t)
	}
	if m.format == "json" {
		return cmp.Or(jsonTypes[t.Kind], plainTypes[t.Kind], anyType)
	}
	return cmp.Or(avroTypes[logicalType(t)], avroTypes[t.Kind], plainTypes[t.Kind], anyType)
}

func (m typeMaker) record(t *shape.AvroType) reflect.Type {
	if m.records[t] == nil {
		m.records[t] = anyType
		fields := make([]reflect.StructField, len(t.Parts))
		for i, part := range t.Parts {
			fields[i] = reflect.StructField{Name: "F" + strconv.Itoa(i), Type: m.of(part), Tag: reflect.StructTag(fmt.Sprintf("%s:%q", m.format, t.Labels[i]))}
		}
		m.records[t] = reflect.StructOf(fields)
	}
	return m.records[t]
}

func labelOf(field reflect.StructField) string { return field.Tag.Get("json") + field.Tag.Get("avro") }

// appendGo writes a Go value as a datum. A nil slice or map is an empty one.
func appendGo(dst []byte, v reflect.Value) []byte {
	if !v.IsValid() {
		return append(dst, "null"...)
	}
	switch x := v.Interface().(type) {
	case time.Time:
		return appendTime(dst, x.Unix(), int64(x.Nanosecond()))
	case big.Rat:
		return diff.AppendText(dst, x.RatString())
	}
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		return appendGo(dst, v.Elem())
	case reflect.Bool:
		return strconv.AppendBool(dst, v.Bool())
	case reflect.Int32, reflect.Int64:
		return strconv.AppendInt(dst, v.Int(), 10)
	case reflect.Float32, reflect.Float64:
		return diff.AppendFloat(dst, v.Float())
	case reflect.String:
		return diff.AppendText(dst, v.String())
	case reflect.Slice:
		if b, ok := reflect.TypeAssert[[]byte](v); ok {
			return diff.AppendBytes(dst, b)
		}
		dst = append(dst, '[')
		for i := range v.Len() {
			dst = append(appendGo(dst, v.Index(i)), ',')
		}
		return diff.Close(dst, ']')
	case reflect.Map:
		members := object{}
		for key, member := range v.Seq2() {
			members[key.String()] = string(appendGo(nil, member))
		}
		return append(dst, members.datum()...)
	default:
		members := object{}
		for field, member := range v.Fields() {
			members[labelOf(field)] = string(appendGo(nil, member))
		}
		return append(dst, members.datum()...)
	}
}

func appendTime(dst []byte, seconds, nanoseconds int64) []byte {
	return fmt.Appendf(dst, `"%d s and %d ns"`, seconds, nanoseconds)
}

// An object holds a datum for each name. Go's maps have no order, so it is written sorted.
type object map[string]string

func (o object) datum() string {
	dst := []byte{'{'}
	for _, name := range slices.Sorted(maps.Keys(o)) {
		dst = append(append(diff.AppendName(dst, name), o[name]...), ',')
	}
	return string(diff.Close(dst, '}'))
}

// nameOf undoes [diff.AppendName].
func nameOf(member diff.Tree) string { return strings.TrimPrefix(member.Name, "$") }
