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

// Map returns the object for a decoded map's entries. It takes over the slice.
func Map(entries []value.Member, quirks quirk.Set) value.Value {
	// proto-key-dropped: both libraries assign entries to a plain object.
	if quirks.Has(quirk.ProtoKeyDropped) {
		entries = assigned(entries)
	}
	return value.Object(entries...)
}

// assigned keeps those of members that become properties when each is assigned
// to a new object in turn. Assigning __proto__ sets the prototype instead, and
// the prototype then decides on later names.
func assigned(members []value.Member) []value.Member {
	kept := members[:0]
	var buffer []byte
	onBuffer, setter := false, true
	var own map[string]bool
	for _, m := range members {
		if m.Name == "__proto__" && setter {
			switch m.Value.Kind() {
			case value.KindNull, value.KindBytes, value.KindArray, value.KindObject:
				setter = m.Value.Kind() != value.KindNull && m.Value.Get("__proto__").IsUndefined()
				buffer, onBuffer = m.Value.Bytes()
			default: // the setter ignores other primitives
			}
			if onBuffer && own == nil {
				own = make(map[string]bool)
				for _, earlier := range kept {
					own[earlier.Name] = true
				}
			}
			continue
		}
		if onBuffer && !own[m.Name] && bufferRefuses(m.Name, len(buffer)) {
			continue
		}
		if kept = append(kept, m); own != nil {
			own[m.Name] = true
		}
	}
	return kept
}

// bufferRefuses reports whether an object whose prototype is a Buffer cannot
// take that name: a read-only property, or a number that is not in the buffer.
func bufferRefuses(name string, length int) bool {
	switch name {
	case "length", "buffer", "byteLength", "byteOffset", "parent", "offset", "BYTES_PER_ELEMENT", "-0":
		return true
	}
	f := stringToNumber(name)
	return value.Float(f).String() == name && (f != math.Trunc(f) || f < 0 || f >= float64(length))
}
