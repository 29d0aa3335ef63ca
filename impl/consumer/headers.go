package consumer

import (
	"strings"

	"github.com/kafkaparity/kafkaparity/impl/internal/js"
	"github.com/kafkaparity/kafkaparity/impl/internal/jsonscan"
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
	headers, _, err := r.readHeaders()
	return headers, err
}

// HeaderObjects decodes the headers into the reference's shape: null, or an
// array of objects that each map a name to its text.
func (r *Record) HeaderObjects() (value.Value, error) {
	if r.headers == "null" {
		return value.Null(), nil
	}
	headers, sizes, err := r.readHeaders()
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
func (r *Record) readHeaders() (headers []Header, sizes []int, err error) {
	if headers, ok := usualHeaders(r.headers); ok {
		return headers, nil, nil
	}
	if headers, sizes, err = r.coerceHeaders(); err != nil {
		return nil, nil, Payload{record: r, quirks: r.config.Quirks}.readError(err)
	}
	return headers, sizes, nil
}

// usualHeaders reads headers as Lambda writes them, [{"name":[104,-61]}],
// straight from their validated text. It declines anything else.
func usualHeaders(text string) (headers []Header, ok bool) {
	s := jsonscan.Scanner{Text: text}
	if s.Peek() != '[' {
		return nil, false
	}
	s.Pos++
	if s.Peek() == ']' {
		return nil, true
	}
	headers = make([]Header, 0, strings.Count(text, "{"))
	buffer := make([]byte, 0, strings.Count(text, ",")+1)
	for s.Peek() == '{' {
		if s.Pos++; s.Peek() != '"' {
			return nil, false
		}
		name, start := s.Name(), len(buffer)
		if buffer, ok = appendHeaderBytes(buffer, &s); !ok || s.Peek() != '}' {
			return nil, false
		}
		headers = append(headers, Header{name, buffer[start:len(buffer):len(buffer)]})
		if s.Pos++; s.Peek() == ']' {
			return headers, true
		}
		s.Pos++
	}
	return nil, false
}

// appendHeaderBytes reads an array of small integers, signed or not.
func appendHeaderBytes(dst []byte, s *jsonscan.Scanner) ([]byte, bool) {
	if s.Peek() != '[' {
		return dst, false
	}
	var n, sign byte = 0, 1
	digits := 0
	for i := s.Pos + 1; ; i++ {
		switch c := s.Text[i]; {
		case c-'0' <= 9 && digits < 3:
			n, digits = n*10+c-'0', digits+1
		case c == ',':
			dst, n, sign, digits = append(dst, n*sign), 0, 1, 0
		case c == ']':
			if s.Pos = i + 1; digits > 0 {
				dst = append(dst, n*sign)
			}
			return dst, true
		case c == '-':
			sign = 0xFF
		case c > ' ':
			return dst, false
		}
	}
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
