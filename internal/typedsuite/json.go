package typedsuite

import (
	"encoding/base64"
	"math"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz/shape"
	"github.com/kafkaparity/kafkaparity/impl/codec/frame"
	"github.com/kafkaparity/kafkaparity/impl/consumer"
	"github.com/kafkaparity/kafkaparity/impl/limit"
)

func jsonProjection(field diff.Field) projection {
	target := anyType
	if field.Message != "" {
		target = goType(shape.ParseAvro(field.Schema), "json")
	}
	return func(dynamic diff.Tree, payload string) (string, bool) {
		whole, _ := base64.StdEncoding.DecodeString(payload)
		body, _ := frame.Detect(whole).Strip(whole, limit.Limits{})
		written, _ := diff.ParseTree(consumer.DecodeText(body)) // a dynamic value came of all three
		if !unambiguous(written) {
			return "", false
		}
		if dynamic.Text == "null" {
			return "null", true // the decoder's type is any
		}
		return projectJSON(dynamic, written, target)
	}
}

// unambiguous reports whether no name is repeated and no surrogate alone.
func unambiguous(t diff.Tree) bool {
	if text, ok := t.Unquoted(); ok {
		return utf8.ValidString(text)
	}
	names := map[string]bool{}
	for _, child := range t.Children {
		if t.IsObject() && names[child.Name] || !utf8.ValidString(child.Name) || !unambiguous(child) {
			return false
		}
		names[child.Name] = true
	}
	return true
}

// projectJSON takes values from dynamic. Of the text as it was written, it asks
// only what a datum does not tell: an object from a tagged value, and 1.0 from 1.
func projectJSON(dynamic, written diff.Tree, target reflect.Type) (string, bool) {
	if dynamic.Text == "" || dynamic.Text == "null" {
		return string(appendGo(nil, reflect.Zero(target))), true
	}
	isNumber := strings.IndexByte("-0123456789", written.Text[0]) >= 0
	switch kind := target.Kind(); {
	case kind == reflect.Pointer:
		return projectJSON(dynamic, written, target.Elem())
	case kind == reflect.Struct && written.IsObject():
		members, fits := object{}, true
		for field := range target.Fields() {
			label := labelOf(field)
			member, ok := projectJSON(dynamic.Get(label), written.Get(label), field.Type)
			members[label], fits = member, fits && ok
		}
		return members.datum(), fits
	case written.IsArray() && (kind == reflect.Slice || target == anyType), written.IsObject() && (kind == reflect.Map || target == anyType):
		if target != anyType {
			target = target.Elem()
		}
		i := -1
		return projectAll(dynamic, func(child diff.Tree) (string, bool) {
			if i++; written.IsArray() {
				return projectJSON(child, written.Children[i], target)
			}
			return projectJSON(child, written.Get(nameOf(child)), target)
		})
	case isNumber && (kind == reflect.Int32 || kind == reflect.Int64):
		n, err := strconv.ParseInt(dynamic.Text, 10, target.Bits())
		return strconv.FormatInt(n, 10), err == nil && !strings.ContainsAny(written.Text, ".eE")
	case isNumber && (kind == reflect.Float64 || target == anyType):
		f, err := strconv.ParseFloat(dynamic.Text, 64) // a tagged infinity is no number
		return string(diff.AppendFloat(nil, f)), err == nil && !math.IsInf(f, 0)
	case written.Text[0] == '"':
		text, _ := dynamic.Unquoted()
		return string(diff.AppendText(nil, text)), kind == reflect.String || target == anyType
	}
	return dynamic.Text, (dynamic.Text == "true" || dynamic.Text == "false") && (target.Kind() == reflect.Bool || target == anyType)
}
