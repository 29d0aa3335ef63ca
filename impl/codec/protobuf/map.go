package protobuf

import (
	"slices"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/kafkaparity/kafkaparity/impl/internal/js"
	"github.com/kafkaparity/kafkaparity/impl/quirk"
	"github.com/kafkaparity/kafkaparity/impl/value"
)

// mapValue settles the keys first, so that a value that is overwritten is never rendered.
func (d *decoder) mapValue(pair *message, run []int32) value.Value {
	keyField, valueField := pair.fields[0], pair.fields[1]
	m := js.Map{Entries: make([]value.Member, 0, len(run)), Quirks: d.quirks}
	for i := range run {
		base := len(d.chosen)
		entries := d.fieldsOf(pair, run[i:i+1])
		keys := d.runLength(keyField, entries)
		_ = m.Set(d.mapKey(keyField, entries[:keys]), d.standIn(valueField, entries[keys:], i)) // protobufjs's code is not strict
		d.chosen = d.chosen[:base]
	}
	members := m.Object().Members()
	if len(members) == 0 {
		return value.Undefined()
	}
	for i, member := range members {
		if valueField.message != nil {
			members[i].Value = d.messageInMap(pair, run, member.Value)
		} else if valueField.kind == protoreflect.BytesKind {
			b, _ := member.Value.Bytes()
			members[i].Value = bytesValue(b)
		}
	}
	// proto-key-dropped: toJSON copies the map, and loses the key there if not before.
	if d.quirks.Has(quirk.ProtoKeyDropped) {
		members = slices.DeleteFunc(members, func(m value.Member) bool { return m.Name == "__proto__" })
	}
	return value.Record(members...)
}

func (d *decoder) mapKey(f *field, run []int32) string {
	// protobuf-long-map-key: the key's eight bytes are taken for characters.
	if len(run) > 0 && f.isLong() && d.quirks.Has(quirk.ProtobufLongMapKey) {
		return f.longHash(d.lastBits(run))
	}
	key, _ := js.ToString(d.single(f, run)) // only objects fail
	return key
}

// standIn is a value of the kind that protobufjs holds before it prints, which
// matters to a key named __proto__. A message is its entry's place, in an array.
func (d *decoder) standIn(f *field, run []int32, place int) value.Value {
	switch {
	case f.kind == protoreflect.BytesKind && len(run) == 0:
		return value.Array()
	case f.kind == protoreflect.BytesKind:
		return value.Bytes(span(d.buf, d.lastBits(run)))
	case f.message == nil:
		return d.single(f, run)
	case len(run) == 0:
		return value.Null()
	}
	return value.Array(value.Int(int64(place)))
}

func (d *decoder) messageInMap(pair *message, run []int32, standIn value.Value) value.Value {
	f, base := pair.fields[1], len(d.chosen)
	var parts []int32
	place, present := standIn.Index(0).Int64()
	if !present {
		d.firstUse(f.message) // protobuf-first-group: printing a type generates its decoder too
	}
	if present {
		parts = d.entriesOf(f, d.fieldsOf(pair, run[place:place+1]))
	} else if len(f.message.fields) > 0 && d.quirks.Has(quirk.ProtobufMapValueRequired) {
		// protobuf-map-value-required: the absent message is null, which toJSON cannot print.
		d.fail(&printError{js.TypeError("a map entry has no value")})
	}
	v := d.render(f.message, parts)
	d.chosen = d.chosen[:base]
	return v
}
