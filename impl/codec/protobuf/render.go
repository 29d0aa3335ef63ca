package protobuf

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kafkaparity/kafkaparity/impl/internal/js"
	"github.com/kafkaparity/kafkaparity/impl/quirk"
	"github.com/kafkaparity/kafkaparity/impl/value"
)

// render builds the message whose parts are those entries of the tape.
func (d *decoder) render(m *message, parts []int32) value.Value {
	if d.fail(d.budget.Enter()); d.err != nil {
		return value.Undefined()
	}
	base := len(d.chosen)
	entries := d.fieldsOf(m, parts)
	v, unpacked := value.Undefined(), false
	if m.types != nil {
		v, unpacked = d.unpackAny(m, entries)
	}
	if !unpacked {
		v = value.Record(d.members(m, entries)...)
	}
	d.chosen = d.chosen[:base]
	d.budget.Leave()
	return v
}

// fieldsOf pushes the entries that count in a message, by field and then in wire order.
func (d *decoder) fieldsOf(m *message, parts []int32) []int32 {
	base := len(d.chosen)
	// protobuf-no-merge: a later part replaces the earlier ones.
	if len(parts) > 1 && d.quirks.Has(quirk.ProtobufNoMerge) {
		parts = parts[len(parts)-1:]
	}
	for _, part := range parts {
		d.choose(part+1, d.tape[part].next)
	}
	// protobuf-oneof-kept: setting a member does not clear the others.
	if m.hasOneof && !d.quirks.Has(quirk.ProtobufOneofKept) {
		d.clearOneofs(base)
	}
	entries := d.sorted(base)
	d.checkRequired(m, entries)
	return entries
}

func (d *decoder) choose(from, to int32) {
	for ; from < to && d.err == nil; from = d.tape[from].next {
		d.chosen = append(d.chosen, from)
	}
}

func (d *decoder) sorted(base int) []int32 {
	entries := d.chosen[base:]
	for i := 1; i < len(entries); i++ {
		if d.tape[entries[i-1]].field.number > d.tape[entries[i]].field.number {
			slices.SortFunc(entries, func(a, b int32) int {
				return cmp.Or(cmp.Compare(d.tape[a].field.number, d.tape[b].field.number), cmp.Compare(a, b))
			})
			break
		}
	}
	return entries
}

// clearOneofs drops each entry that a later member of its oneof displaced.
func (d *decoder) clearOneofs(base int) {
	var few [8]*field
	winners, displaced := few[:], new(field)
	entries := d.chosen[base:]
	for i, at := range slices.Backward(entries) {
		f := d.tape[at].field
		if f.oneof >= len(winners) {
			winners = append(winners, make([]*field, f.oneof+1-len(winners))...)
		}
		switch winner := &winners[f.oneof]; {
		case f.oneof == 0 || *winner == f:
		case *winner == nil:
			*winner = f
		default:
			*winner, entries[i] = displaced, -1
		}
	}
	d.chosen = d.chosen[:base+len(slices.DeleteFunc(entries, func(at int32) bool { return at < 0 }))]
}

func (d *decoder) checkRequired(m *message, sorted []int32) {
	for _, f := range m.required {
		if len(d.entriesOf(f, sorted)) == 0 {
			d.fail(&js.Error{Class: "ProtocolError", Text: "missing required '" + f.name + "'"})
			return
		}
	}
}

// entriesOf returns the run of sorted that belongs to f.
func (d *decoder) entriesOf(f *field, sorted []int32) []int32 {
	start, _ := slices.BinarySearchFunc(sorted, f.number, func(at int32, number uint64) int {
		return cmp.Compare(d.tape[at].field.number, number)
	})
	return sorted[start : start+d.runLength(f, sorted[start:])]
}

func (d *decoder) runLength(f *field, sorted []int32) int {
	n := 0
	for n < len(sorted) && d.tape[sorted[n]].field == f {
		n++
	}
	return n
}

func (d *decoder) members(m *message, entries []int32) []value.Member {
	size, unseen := min(len(entries), len(m.fields)), m.fields[:0]
	if d.defaults {
		size, unseen = len(m.fields), m.fields
		d.fail(d.budget.Spend(size))
	}
	members := make([]value.Member, 0, size)
	for d.err == nil && len(entries)+len(unseen) > 0 {
		var f *field
		if len(unseen) > 0 {
			f, unseen = unseen[0], unseen[1:]
		} else {
			f = d.tape[entries[0]].field
		}
		n := d.runLength(f, entries)
		if v := d.fieldValue(f, entries[:n]); !v.IsUndefined() {
			members = append(members, value.Member{Name: f.name, Value: v})
		}
		entries = entries[n:]
	}
	return members
}

func (d *decoder) fieldValue(f *field, run []int32) value.Value {
	switch {
	case len(run) == 0 && d.quirks.Has(quirk.ProtobufDefaultMisread):
		return f.misreadFallback
	case len(run) == 0:
		return f.fallback
	case f.isMap:
		return d.mapValue(f.message, run)
	case f.repeated:
		items := make([]value.Value, len(run))
		for i := range run {
			items[i] = d.single(f, run[i:i+1])
		}
		return value.Array(items...)
	}
	return d.single(f, run)
}

// single merges a message's parts, and otherwise takes the last value or zero.
func (d *decoder) single(f *field, run []int32) value.Value {
	if f.message != nil {
		return d.render(f.message, run)
	}
	return f.scalar(d.lastBits(run), d.buf)
}

func (d *decoder) lastBits(run []int32) uint64 {
	if len(run) == 0 {
		return 0
	}
	return d.tape[run[len(run)-1]].bits
}

func (d *decoder) mapValue(pair *message, run []int32) value.Value {
	keyField, valueField := pair.fields[0], pair.fields[1]
	// Keys are settled first: a value that is overwritten is never rendered.
	members := make([]value.Member, len(run))
	for i := range run {
		base := len(d.chosen)
		entries := d.fieldsOf(pair, run[i:i+1])
		keys := d.runLength(keyField, entries)
		members[i] = value.Member{Name: d.mapKey(keyField, entries[:keys]), Value: d.standIn(valueField, entries[keys:], i)}
		d.chosen = d.chosen[:base]
	}
	object := js.Map(members, d.quirks)
	if valueField.message == nil {
		return object
	}
	for i, member := range object.Members() {
		base, parts := len(d.chosen), []int32(nil)
		if place, ok := member.Value.Index(0).Int64(); ok {
			parts = d.entriesOf(valueField, d.fieldsOf(pair, run[place:place+1]))
		} else if len(valueField.message.fields) > 0 && d.quirks.Has(quirk.ProtobufMapValueRequired) {
			// protobuf-map-value-required: the absent message is null, which toJSON cannot print.
			d.fail(&printError{js.TypeError("a map entry has no value")})
		}
		object.Members()[i].Value = d.render(valueField.message, parts)
		d.chosen = d.chosen[:base]
	}
	return object
}

func (d *decoder) mapKey(f *field, run []int32) string {
	// protobuf-long-map-key: the key's eight bytes are taken for characters.
	if len(run) > 0 && f.isLong() && d.quirks.Has(quirk.ProtobufLongMapKey) {
		return f.longHash(d.lastBits(run))
	}
	key, _ := js.ToString(d.single(f, run)) // only objects fail
	return key
}

// standIn is a map entry's value if that is a scalar. For a message it is the
// entry's place, in an array, or null if the message is absent: the same kinds
// of value as protobufjs holds, which matters to a key named __proto__.
func (d *decoder) standIn(f *field, run []int32, place int) value.Value {
	switch {
	case f.message == nil:
		return d.single(f, run)
	case len(run) == 0:
		return value.Null()
	}
	return value.Array(value.Int(int64(place)))
}

// unpackAny gives an Any of a known type as that message, with "@type" last.
func (d *decoder) unpackAny(m *message, entries []int32) (value.Value, bool) {
	url, _ := d.single(m.fields[0], d.entriesOf(m.fields[0], entries)).Text()
	slash := strings.LastIndexByte(url, '/') + 1
	named := m.types.exact(url[slash:])
	if url != "" && d.quirks.Has(quirk.ProtobufAnyGuess) {
		if named = m.types.guess(url[slash:]); named != nil && named.message == nil {
			d.fail(&printError{js.TypeError("an Any's type is not a message")})
		}
	}
	if named == nil || named.message == nil || d.err != nil {
		return value.Undefined(), false
	}
	outer, defaults := d.reader, d.defaults
	d.reader = newReader(span(d.buf, d.lastBits(d.entriesOf(m.fields[1], entries))), 0, d.lenient)
	d.defaults = false
	members := d.members(named.message, d.fieldsOf(named.message, d.parseWhole(named.message)))
	if !decoded(d.err) {
		d.err = &printError{d.err}
	}
	outer.err = d.err
	d.reader, d.defaults = outer, defaults
	// An Any inside an Any is given as it stands.
	if named.message != m {
		url = cmp.Or(url[:slash], "type.googleapis.com/") + named.message.name
		members = append(members, value.Member{Name: "@type", Value: value.String(url)})
	}
	return value.Record(members...), true
}
