package spec

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Style is a way to fill a message.
type Style string

// The styles.
const (
	// Full gives every field a value of its own, and every array two items.
	Full Style = "full"
	// Inverse is Full with each boolean the other way.
	Inverse Style = "inverse"
	// Nulls is Full with null wherever it is allowed.
	Nulls Style = "nulls"
	// Defaults sets nothing.
	Defaults Style = "defaults"
)

// Styles lists them all.
func Styles() []Style { return []Style{Full, Inverse, Nulls, Defaults} }

// Sample returns a message's fields by name, as encoding/json would write a
// struct of them, and the bytes that the definition makes of it.
func (m *Message) Sample(version int16, style Style) (fields map[string]any, encoded []byte) {
	s := sampler{version: version, flexible: m.FlexibleVersions.Has(version), style: style}
	fields, encoded = s.structure(m.Fields)
	if style == Defaults {
		clear(fields)
	}
	return fields, encoded
}

type sampler struct {
	version  int16
	flexible bool
	style    Style
	// count makes each value differ from those before it, and booleans each from the last.
	count, booleans int64
}

func (s *sampler) structure(fields []Field) (map[string]any, []byte) {
	values, tagged := map[string]any{}, map[int64][]byte{}
	var encoded []byte
	var tags []int64
	for _, f := range fields {
		isTagged := f.TaggedVersions.Has(s.version)
		if !f.Versions.Has(s.version) || isTagged && s.style == Defaults {
			continue
		}
		value, b := s.field(f)
		if values[f.Name] = value; !isTagged {
			encoded = append(encoded, b...)
		} else if value != nil && value != false { // which are tagged fields' defaults, and so not written
			tag, _ := f.Tag.Int64()
			tags, tagged[tag] = append(tags, tag), b
		}
	}
	if s.flexible {
		encoded = binary.AppendUvarint(encoded, uint64(len(tags)))
		for _, tag := range slices.Sorted(slices.Values(tags)) {
			encoded = append(binary.AppendUvarint(binary.AppendUvarint(encoded, uint64(tag)), uint64(len(tagged[tag]))), tagged[tag]...)
		}
	}
	return values, encoded
}

func (s *sampler) field(f Field) (any, []byte) {
	preset := strings.Trim(string(f.Default), `"`)
	if f.NullableVersions.Has(s.version) && (s.style == Nulls || s.style == Defaults && preset == "null") {
		return nil, s.length(-1, f.Type)
	}
	item, isArray := strings.CutPrefix(f.Type, "[]")
	if !isArray {
		return s.value(f.Type, f.Fields, preset)
	}
	if s.style == Defaults {
		return []any{}, s.length(0, f.Type)
	}
	first, a := s.value(item, f.Fields, "")
	second, b := s.value(item, f.Fields, "")
	return []any{first, second}, slices.Concat(s.length(2, f.Type), a, b)
}

func (s *sampler) value(kind string, fields []Field, preset string) (any, []byte) {
	s.count++
	switch kind {
	case "bool":
		s.booleans++
		// Of three in a row, no two would otherwise differ in every style.
		on := map[Style]bool{Full: s.booleans%2 == 0, Inverse: s.booleans%2 == 1, Nulls: s.booleans%4 < 2, Defaults: preset == "true"}[s.style]
		if on {
			return true, []byte{1}
		}
		return false, []byte{0}
	case "int8", "int16", "int32", "int64":
		bits, _ := strconv.Atoi(kind[3:])
		n := s.count%100 + 1<<(bits-4)
		if s.style == Defaults {
			n, _ = strconv.ParseInt(preset, 0, 64) // none is zero
		}
		return n, binary.BigEndian.AppendUint64(nil, uint64(n))[8-bits/8:]
	case "uuid":
		var id [16]byte
		if s.style != Defaults {
			copy(id[:], fmt.Sprintf("uuid %011d", s.count))
		}
		return id, id[:]
	case "string", "bytes", "records":
		text := preset
		if s.style != Defaults {
			text = fmt.Sprintf("%s é %d", kind, s.count)
		}
		encoded := append(s.length(len(text), kind), text...)
		if kind == "string" {
			return text, encoded
		}
		return []byte(text), encoded
	}
	return s.structure(fields)
}

func (s *sampler) length(n int, kind string) []byte {
	switch {
	case s.flexible:
		return binary.AppendUvarint(nil, uint64(n+1))
	case kind == "string":
		return binary.BigEndian.AppendUint16(nil, uint16(n))
	}
	return binary.BigEndian.AppendUint32(nil, uint32(n))
}
