package protobuf

import (
	"cmp"
	"slices"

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
	members := d.room.Take(size)[:0]
	for d.err == nil && len(entries)+len(unseen) > 0 {
		var f *field
		if len(unseen) > 0 {
			f, unseen = unseen[0], unseen[1:]
		} else {
			f = d.tape[entries[0]].field
		}
		n := d.runLength(f, entries)
		if v := d.fieldValue(f, entries[:n]); !v.IsUndefined() {
			members = members[:len(members)+1]
			last := &members[len(members)-1]
			last.Name, last.Value = f.name, v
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
