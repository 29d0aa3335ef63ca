package kql

import (
	"encoding/json"
	"fmt"

	"github.com/kafkaparity/kafkaparity/impl/wire"
)

// A Header is one of a message's headers. A nil value is null.
type Header = wire.Header

// Headers are a message's headers, in order and with repeats. The headers column
// holds them as JSON: [{"key":"source","value":"cli"}].
type Headers []Header

func (headers Headers) appendJSON(dst []byte) []byte {
	dst = append(dst, '[')
	for i, h := range headers {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = appendBytes(append(dst, `{"key":`...), h.Key)
		dst = appendBytes(append(dst, `,"value":`...), h.Value)
		dst = append(dst, '}')
	}
	return append(dst, ']')
}

// Scan reads the headers column. It implements database/sql.Scanner.
func (headers *Headers) Scan(column any) error {
	text, ok := column.(string)
	if !ok {
		return fmt.Errorf("headers are JSON text, not %T", column)
	}
	var parsed []struct{ Key, Value jsonBytes }
	if err := json.Unmarshal([]byte(text), &parsed); err != nil {
		return err
	}
	*headers = make(Headers, len(parsed))
	for i, h := range parsed {
		(*headers)[i] = Header{Key: h.Key, Value: h.Value}
	}
	return nil
}

// jsonBytes reads what appendBytes writes.
type jsonBytes []byte

func (b *jsonBytes) UnmarshalJSON(text []byte) error {
	if text[0] == '{' {
		var binary struct{ Base64 []byte }
		err := json.Unmarshal(text, &binary)
		*b = binary.Base64
		return err
	}
	var s *string
	err := json.Unmarshal(text, &s)
	if s != nil {
		*b = []byte(*s)
	}
	return err
}
