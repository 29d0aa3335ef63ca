package gen

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/impl/codec/frame"
)

// A route is how payloads reach Lambda: from which registry's serializer, if
// any, and whether Lambda knows of that registry and strips its header.
type route struct {
	registry   frame.Format
	integrated bool
}

func (s *Source) route() route {
	return route{pick(s, frame.None, frame.None, frame.None, frame.Confluent, frame.Confluent, frame.Glue), !s.OneIn(3)}
}

// deliver returns a payload as it arrives, and its schema metadata as JSON, or "".
// It is intact if a right reader finds the same body in it.
func (s *Source) deliver(field diff.Field, r route, body []byte) (payload []byte, metadata string, intact bool) {
	format := `"dataFormat":"` + strings.ToUpper(field.Type) + `"`
	if field.Type == "" {
		return body, "", true
	}
	if s.OneIn(100) {
		return body, pick(s, s.odd(), `{"schemaId":`+s.odd()+"}", `{"schemaId":`+string(diff.AppendText(nil, string(s.textOf(s.between(8, 14), false))))+"}"), false
	}
	if field.Type == "protobuf" {
		body = append(s.indexes(r.registry), body...)
	}
	switch {
	case r.registry == frame.None && field.Type == "protobuf" && !s.OneIn(100):
		return body, "{" + format + "}", true // with none at all, the reference only throws
	case r.registry == frame.None:
		return body, "", field.Framing == frame.None
	case r.integrated && r.registry == frame.Glue:
		return body, "{" + format + `,"schemaId":"0f6c1e52-7a3b-4c1d-9e8f-2b4a6c8d0e1f"}`, true
	case r.integrated:
		return body, "{" + format + `,"schemaId":"` + pick(s, "1", "1", "1", strconv.FormatUint(s.magnitude(31), 10)) + `"}`, true
	}
	payload, intact = s.frame(r.registry, body)
	return payload, pick(s, "", "{"+format+"}"), intact && field.Framing == r.registry
}

func (s *Source) indexes(registry frame.Format) (out []byte) {
	switch {
	case registry == frame.None:
		return nil
	case s.flaw():
		return pick(s, []byte{1, 1}, []byte{2, 1}, binary.AppendUvarint(nil, s.magnitude(pick(s, 6, 64))), s.appendBrokenVarint(nil), s.binary(s.Intn(3)))
	case registry == frame.Glue:
		return s.appendVarint(nil, s.magnitude(pick(s, 3, 3, 32)), 10)
	}
	count := pick(s, 0, 0, 0, 0, 0, 0, 1, 1, 2, s.size(70))
	out = s.appendVarint(nil, zigzag(int64(count)), 5)
	for range count {
		out = s.appendVarint(out, zigzag(int64(s.magnitude(pick(s, 2, 2, 8, 31)))), 5)
	}
	return out
}

var deflaters = sync.Pool{New: func() any {
	w, _ := zlib.NewWriterLevel(nil, zlib.HuffmanOnly) // the level is valid
	return w
}}

func deflated(body []byte) []byte {
	var compressed bytes.Buffer
	w := deflaters.Get().(*zlib.Writer)
	defer deflaters.Put(w)
	w.Reset(&compressed)
	_, _ = w.Write(body) // to memory
	_ = w.Close()
	return compressed.Bytes()
}

func (s *Source) frame(registry frame.Format, body []byte) (payload []byte, intact bool) {
	header := append([]byte{0}, s.binary(4)...)
	if registry == frame.Glue {
		if header = append([]byte{3, 0}, s.binary(16)...); s.OneIn(4) {
			header[1], body = 5, deflated(body)
		}
	}
	if !s.OneIn(12) {
		return append(header, body...), true
	}
	switch s.Intn(4) {
	case 0:
		return header[:len(header)-s.Intn(3)], false
	case 1:
		header[s.Intn(2)] += byte(s.nudge())
		return append(header, body...), false
	}
	return slices.Concat(header, s.damage(body)), false
}
