package js

import (
	"math"

	"github.com/kafkaparity/kafkaparity/impl/quirk"
	"github.com/kafkaparity/kafkaparity/impl/value"
)

// Inherited reports whether a new object seems to have a property of that name.
func Inherited(name string) bool {
	switch name {
	case "constructor", "hasOwnProperty", "isPrototypeOf", "propertyIsEnumerable", "toLocaleString", "toString", "valueOf",
		"__proto__", "__defineGetter__", "__defineSetter__", "__lookupGetter__", "__lookupSetter__":
		return true
	}
	return false
}

// A Map gathers a decoded map's entries.
type Map struct {
	Entries []value.Member
	Quirks  quirk.Set

	// What the prototype has become: one without the __proto__ setter, or a Buffer.
	noSetter, onBuffer bool
	bufferLength       int
	own                map[string]bool // kept once the prototype has been a Buffer
}

// SetsPrototype reports whether an entry of that name would not become a member.
func (m *Map) SetsPrototype(name string) bool {
	// proto-key-dropped: both libraries assign entries to a plain object, where
	// __proto__ sets the prototype, which then has a say on later names.
	return name == "__proto__" && m.Quirks.Has(quirk.ProtoKeyDropped) && !m.noSetter
}

// Set adds an entry. The error is the one that strict-mode code would throw;
// other code carries on without the entry.
func (m *Map) Set(name string, v value.Value) error {
	if m.SetsPrototype(name) {
		m.setPrototype(v)
		return nil
	}
	if m.onBuffer && !m.own[name] {
		switch name {
		case "length", "buffer", "byteLength", "byteOffset", "parent", "offset", "BYTES_PER_ELEMENT":
			return TypeError("a map's key is a read-only property of a Buffer")
		}
		f := stringToNumber(name)
		if name == "-0" || value.Float(f).String() == name && (f != math.Trunc(f) || f < 0 || f >= float64(m.bufferLength)) {
			return nil
		}
	}
	if m.Entries = append(m.Entries, value.Member{Name: name, Value: v}); m.own != nil {
		m.own[name] = true
	}
	return nil
}

func (m *Map) setPrototype(v value.Value) {
	switch v.Kind() {
	case value.KindNull, value.KindArray, value.KindObject:
		m.noSetter, m.onBuffer = v.Kind() == value.KindNull || !v.Get("__proto__").IsUndefined(), false
	case value.KindBytes:
		b, _ := v.Bytes()
		if m.onBuffer, m.bufferLength = true, len(b); m.own == nil {
			m.own = make(map[string]bool)
			for _, earlier := range m.Entries {
				m.own[earlier.Name] = true
			}
		}
	default: // the setter ignores other primitives
	}
}

// Object returns the finished map.
func (m *Map) Object() value.Value { return value.Object(m.Entries...) }
