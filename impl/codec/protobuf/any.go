package protobuf

import (
	"cmp"
	"strings"

	"github.com/kafkaparity/kafkaparity/impl/internal/js"
	"github.com/kafkaparity/kafkaparity/impl/quirk"
	"github.com/kafkaparity/kafkaparity/impl/value"
)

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
	if named == nil || named.message == nil || cmp.Or(d.err, d.insideAny) != nil {
		return value.Undefined(), false
	}
	outer, defaults, budget := d.reader, d.defaults, d.budget
	d.reader = newReader(span(d.buf, d.lastBits(d.entriesOf(m.fields[1], entries))), 0, d.lenient)
	d.defaults = false
	members := d.members(named.message, d.fieldsOf(named.message, d.parseWhole(named.message)))
	if !decoded(d.err) {
		d.err = &printError{d.err}
	}
	// The reference opens an Any last, so the rest of the message is checked first. Under protobuf-no-merge it has been.
	if d.quirks.Has(quirk.ProtobufNoMerge) {
		outer.err = d.err
	} else if d.err != nil {
		d.insideAny, d.budget = d.err, budget
	}
	d.reader, d.defaults = outer, defaults
	// An Any inside an Any is given as it stands.
	if named.message != m {
		url = cmp.Or(url[:slash], "type.googleapis.com/") + named.message.name
		members = append(members, value.Member{Name: "@type", Value: value.String(url)})
	}
	return value.Record(members...), true
}
