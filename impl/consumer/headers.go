package consumer

import (
	"encoding/binary"
	"math"
	"strings"

	"github.com/kafkaparity/kafkaparity/impl/internal/js"
	"github.com/kafkaparity/kafkaparity/impl/internal/jsonscan"
	"github.com/kafkaparity/kafkaparity/impl/internal/slab"
	"github.com/kafkaparity/kafkaparity/impl/internal/utf"
	"github.com/kafkaparity/kafkaparity/impl/quirk"
	"github.com/kafkaparity/kafkaparity/impl/value"
)

// A Header is one Kafka header.
type Header struct {
	Name string
	// Value is nil for a null value, and empty but not nil for an empty one.
	Value []byte
}

// Text returns the value as UTF-8, with U+FFFD for what is invalid.
func (h Header) Text() string { return utf.Repair(string(h.Value)) }

// Headers decodes the headers, in order. Repeated names stay.
func (r *Record) Headers() ([]Header, error) {
	headers, _, err := r.readHeaders(nil)
	return headers, err
}

// HeaderObjects decodes the headers into the reference's shape: null, or an
// array of objects that each map a name to its text.
func (r *Record) HeaderObjects() (value.Value, error) {
	if r.headers == "null" {
		return value.Null(), nil
	}
	headers, sizes, err := r.readHeaders(nil)
	if err != nil {
		return value.Undefined(), err
	}
	members := make([]value.Member, len(headers))
	for i, h := range headers {
		if members[i] = (value.Member{Name: h.Name, Value: value.Null()}); h.Value != nil {
			members[i].Value = value.String(utf.Adopt(h.Value))
		}
	}
	objects := make([]value.Value, 0, len(headers))
	for len(members) > 0 || len(sizes) > 0 {
		size := 1
		if len(sizes) > 0 {
			size, sizes = sizes[0], sizes[1:]
		}
		objects, members = append(objects, value.Record(members[:size]...)), members[size:]
	}
	return value.Array(objects...), nil
}

// readHeaders also says how many headers each object held, unless each held one.
func (r *Record) readHeaders(from *headerSlabs) (headers []Header, sizes []int, err error) {
	if r.packedHeaders != nil {
		return r.unpackHeaders(from), nil, nil
	}
	if headers, sizes, err = r.coerceHeaders(); err != nil {
		return nil, nil, Payload{record: r, quirks: r.config.Quirks}.readError(err)
	}
	return headers, sizes, nil
}

// Packed headers are a count and then, for each header, where its name starts
// and ends in the headers' text, and where its value ends among the values. All
// are numbers of four bytes. The values follow.
const packedCount, packedEntry = 4, 12

// packHeaders reads headers as Lambda writes them, [{"name":[104,-61]}], in the
// pass that must validate them anyway. It declines anything else.
func (e *envelope) packHeaders() (packed []byte) {
	start, entries, values := e.Pos, e.storage.headerEntries[:0], e.storage.headerValues[:0]
	if !e.Accept('[') {
		return nil
	}
	for more := !e.Accept(']'); more; {
		if !e.Accept('{') || !e.Accept('"') {
			return nil
		}
		name := e.Pos
		size, ok := jsonscan.OrdinaryRun(e.Text[name:])
		if e.Pos += size; !ok || !strings.HasPrefix(e.Text[e.Pos:], `"`) {
			return nil
		}
		if e.Pos++; !e.Accept(':') {
			return nil
		}
		if values, ok = e.AppendBytes(values); !ok || !e.Accept('}') {
			return nil
		}
		if more = e.Accept(','); !more && !e.Accept(']') {
			return nil
		}
		entries = binary.LittleEndian.AppendUint32(entries, uint32(name-start))
		entries = binary.LittleEndian.AppendUint32(entries, uint32(name-start+size))
		entries = binary.LittleEndian.AppendUint32(entries, uint32(len(values)))
	}
	if e.storage.headerEntries, e.storage.headerValues = entries, values; e.Pos-start > math.MaxInt32 {
		return nil
	}
	packed = e.storage.headers.Take(packedCount + len(entries) + len(values))
	binary.LittleEndian.PutUint32(packed, uint32(len(entries)/packedEntry))
	copy(packed[packedCount+copy(packed[packedCount:], entries):], values)
	return packed
}

type headerSlabs struct {
	headers slab.Slab[Header]
	values  slab.Slab[byte]
}

// unpackHeaders returns a copy that the caller may change.
func (r *Record) unpackHeaders(from *headerSlabs) []Header {
	count, entries := int(binary.LittleEndian.Uint32(r.packedHeaders)), r.packedHeaders[packedCount:]
	if count == 0 {
		return nil
	}
	if from == nil {
		from = new(headerSlabs)
	}
	headers, values := from.headers.Take(count), from.values.Take(len(entries)-count*packedEntry)
	copy(values, entries[count*packedEntry:])
	start := uint32(0)
	for i := range headers {
		entry := entries[i*packedEntry:][:packedEntry]
		end := binary.LittleEndian.Uint32(entry[8:])
		headers[i] = Header{r.headers[binary.LittleEndian.Uint32(entry):binary.LittleEndian.Uint32(entry[4:])], values[start:end:end]}
		start = end
	}
	return headers
}

// coerceHeaders reads anything else that the reference's loops would take.
func (r *Record) coerceHeaders() (headers []Header, sizes []int, err error) {
	// headers-required: the reference has no check for absent headers or null values.
	required := r.config.Quirks.Has(quirk.HeadersRequired)
	original := r.OriginalHeaders()
	objects := original.Items()
	if text, ok := original.Text(); ok {
		for len(text) > 0 {
			_, size := utf.Next(text)
			objects, text = append(objects, value.String(text[:size])), text[size:]
		}
	} else if kind := original.Kind(); kind != value.KindArray && kind != value.KindNull && (required || kind != value.KindUndefined) {
		return nil, nil, js.TypeError("the headers are %s, not an array", kind)
	}
	budget := r.config.Limits.Budget()
	for i, object := range objects {
		if object.IsNullish() {
			return nil, nil, js.TypeError("header %d is null, not an object", i)
		}
		entries := js.Entries(object)
		sizes = append(sizes, len(entries))
		for _, entry := range entries {
			header := Header{Name: entry.Name}
			if required || !entry.Value.IsNullish() {
				if header.Value, err = js.Buffer(entry.Value, &budget); err != nil {
					return nil, nil, err
				}
			}
			headers = append(headers, header)
		}
	}
	return headers, sizes, nil
}
