package js

import (
	"math"
	"slices"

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
	// Inner, in a map of maps, is where the next entry's value was gathered.
	Inner *Map

	inherited
	own map[string]bool // kept once a Buffer has been among the prototypes
}

// inherited is what a map's prototypes have become: a chain without the __proto__ setter, or one with a Buffer.
type inherited struct {
	noSetter, onBuffer bool
	bufferLength       int
	// nearer has the names that maps between this one and the Buffer own, which hide the Buffer's.
	nearer []map[string]bool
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
	if m.reachesBuffer(name) {
		switch name {
		case "length", "buffer", "byteLength", "byteOffset", "parent", "offset", "BYTES_PER_ELEMENT":
			return TypeError("a map's key is a read-only property of a Buffer")
		}
		f := stringToNumber(name)
		if name == "-0" || value.Float(f).String() == name && (f != math.Trunc(f) || f < 0 || f >= float64(m.bufferLength)) {
			// node-buffer-index: V8 drops the entry, and used to convert its value first.
			if m.Quirks.Has(quirk.NodeBufferIndex) {
				return m.Inner.asNumber()
			}
			return nil
		}
	}
	if m.Entries = append(m.Entries, value.Member{Name: name, Value: v}); m.own != nil {
		m.own[name] = true
	}
	return nil
}

// reachesBuffer reports whether looking that name up gets as far as a Buffer among the prototypes.
func (m *Map) reachesBuffer(name string) bool {
	return m.onBuffer && !m.own[name] && !slices.ContainsFunc(m.nearer, func(names map[string]bool) bool { return names[name] })
}

// asNumber returns the error in turning the map into a number. Buffer's toString
// fails on what only inherits from one: in asking its length, or else in reading it.
func (m *Map) asNumber() error {
	switch {
	case m == nil || !m.onBuffer:
		return nil
	case m.reachesBuffer("length"):
		return TypeError("Method get TypedArray.prototype.length called on incompatible receiver [object Object]")
	}
	return TypeError("argument must be a buffer")
}

func (m *Map) setPrototype(v value.Value) {
	switch b, isBuffer := v.Bytes(); {
	case m.Inner != nil:
		m.inherited = m.Inner.inherited
		m.nearer = append(m.nearer, m.Inner.own)
	case isBuffer:
		m.inherited = inherited{onBuffer: true, bufferLength: len(b)}
	case v.Kind() == value.KindNull || v.Kind() == value.KindArray || v.Kind() == value.KindObject:
		m.inherited = inherited{noSetter: v.Kind() == value.KindNull || !v.Get("__proto__").IsUndefined()}
	} // The setter ignores other primitives.
	if m.onBuffer && m.own == nil {
		m.own = make(map[string]bool)
		for _, earlier := range m.Entries {
			m.own[earlier.Name] = true
		}
	}
}

// Object returns the finished map.
func (m *Map) Object() value.Value { return value.Object(m.Entries...) }
