package json

import (
	"context"
	"encoding"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"time"
	"unsafe"

	"github.com/kafkaparity/kafkaparity/impl/consumer"
	"github.com/kafkaparity/kafkaparity/impl/internal/jsonscan"
	"github.com/kafkaparity/kafkaparity/impl/internal/redact"
	"github.com/kafkaparity/kafkaparity/impl/limit"
	"github.com/kafkaparity/kafkaparity/impl/value"
)

// Into returns a decoder that unmarshals JSON into a T, by the rules of
// encoding/json/v2 and with any of its options, such as RejectUnknownMembers.
// It removes a frame and reads the text as [Codec] does.
//
// A payload that is not JSON is an error, as is one that repeats a name. So is
// null, unless T can be nil: it is no tombstone, and must not pass for a zero T.
//
// Names must match exactly. But if T has a field with no name in its tag, they
// match whatever their case, so that a field ID finds "id".
func Into[T any](options ...jsonv2.Options) consumer.Decoder[T] {
	target := describe(reflect.TypeFor[T]())
	// The library copies what it keeps. Code of the caller's should, but may not.
	copies := len(options) == 0 && !target.custom
	if target.untagged {
		options = append([]jsonv2.Options{jsonv2.MatchCaseInsensitiveNames(true)}, options...)
	}
	return func(_ context.Context, payload consumer.Payload, into *T) error {
		if err := payload.ExpectFormat("JSON", "JSON"); err != nil {
			return err
		}
		if copies {
			payload = payload.Borrow()
		}
		whole, err := payload.CheckedBytes()
		if err != nil {
			return err
		}
		if err := target.unmarshal(payload, whole, into, options); err != nil {
			return payload.DecodeError("JSON", err, "", "")
		}
		return nil
	}
}

// A target is what is known of the Go type that payloads are read into.
type target struct {
	root reflect.Type
	// names are those of every struct's fields: the only ones that an error may quote.
	names map[string]bool
	// untagged is set if any field has no name in its tag, and custom if any type unmarshals itself.
	untagged, custom bool
}

func describe(root reflect.Type) *target {
	t := &target{root: root, names: map[string]bool{}}
	t.visit(root, map[reflect.Type]bool{})
	return t
}

func (t *target) visit(typ reflect.Type, seen map[reflect.Type]bool) {
	if seen[typ] || typ == reflect.TypeFor[time.Time]() {
		return
	}
	switch reflect.Zero(reflect.PointerTo(typ)).Interface().(type) {
	case jsonv2.Unmarshaler, jsonv2.UnmarshalerFrom, encoding.TextUnmarshaler:
		t.custom = true
		return
	}
	switch seen[typ] = true; typ.Kind() {
	case reflect.Map:
		t.visit(typ.Key(), seen)
		t.visit(typ.Elem(), seen)
	case reflect.Pointer, reflect.Slice, reflect.Array:
		t.visit(typ.Elem(), seen)
	case reflect.Struct:
		for field := range typ.Fields() {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			if field.Tag.Get("json") == "-" || !field.IsExported() && !field.Anonymous {
				continue
			}
			if name == "" && !field.Anonymous {
				name, t.untagged = field.Name, true
			}
			t.names[strings.ToLower(name)] = true
			t.visit(field.Type, seen)
		}
	default:
	}
}

func (t *target) unmarshal(payload consumer.Payload, whole []byte, into any, options []jsonv2.Options) error {
	text, err := textOf(payload, whole)
	if err != nil {
		return err
	}
	if err := checkLimits(text, payload.Limits()); err != nil {
		return err
	}
	body := unsafe.Slice(unsafe.StringData(text), len(text)) // the library only reads it
	if err := jsonv2.Unmarshal(body, into, options...); err != nil {
		return t.explain(text, err)
	}
	if body[0] != '{' && jsontext.Value(body).Kind() == 'n' && !canBeNil(t.root) {
		return fmt.Errorf("the payload is null, which %s cannot hold", t.root)
	}
	return nil
}

func canBeNil(t reflect.Type) bool {
	kind := t.Kind()
	return kind == reflect.Pointer || kind == reflect.Interface || kind == reflect.Map || kind == reflect.Slice
}

// checkLimits holds text to the limits, since the library bounds only depth, and
// at 10,000. Nearly every payload is too small to pass one, and is not scanned.
func checkLimits(text string, limits limit.Limits) (err error) {
	switch {
	case len(text) > limits.Items:
		_, err = value.ParseOptions{Limits: limits}.Parse(text)
	case len(text) > limits.Depth && strings.Count(text, "[")+strings.Count(text, "{") > limits.Depth:
		err = validate(text, limits)
	}
	return err
}

func validate(text string, limits limit.Limits) error {
	s := jsonscan.Scanner{Text: text, Budget: limits.Budget()}
	s.Skip()
	return s.End()
}

// explain words the library's error without the payload, which it quotes.
func (t *target) explain(text string, err error) error {
	if syntax := validate(text, limit.Limits{Depth: len(text) + 1}); syntax != nil {
		return syntax
	}
	if e, ok := errors.AsType[*jsonv2.SemanticError](err); ok {
		message := fmt.Sprintf("at %s, %s cannot be read into %s", t.place(e.JSONPointer, e.ByteOffset), kindName(e.JSONKind), e.GoType)
		if e.Err != nil {
			message += ": " + redact.Text(e.Err)
		}
		return redact.Error(message, err)
	}
	if e, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return redact.Error(fmt.Sprintf("at %s: %s", t.place(e.JSONPointer, e.ByteOffset), redact.Text(e.Err)), err)
	}
	return redact.Error(redact.Text(err), err)
}

// place prints a pointer with * for each index and map key, which may be private.
func (t *target) place(pointer jsontext.Pointer, offset int64) string {
	var path strings.Builder
	for name := range pointer.Tokens() {
		if !t.names[strings.ToLower(name)] {
			name = "*"
		}
		path.WriteString("/" + name)
	}
	if path.Len() == 0 {
		return fmt.Sprintf("byte %d", offset)
	}
	return fmt.Sprintf("%.200s (byte %d)", &path, offset)
}

func kindName(kind jsontext.Kind) string {
	switch kind {
	case '"':
		return "a string"
	case '0':
		return "a number"
	case 't', 'f':
		return "a boolean"
	case '[':
		return "an array"
	case '{':
		return "an object"
	default:
		return "the value"
	}
}
