package layout

import (
	"reflect"
	"strconv"

	"github.com/kafkaparity/kafkaparity/diff"
)

// The ops of the wire suite's probes. Each is also the name of its one step.
const (
	// Request and Response decode a body, for the params api and version, and write it again with its header.
	Request  = "request"
	Response = "response"
	// Batches reads a partition's share of a fetch, from the offset in the param from.
	// The params producerN and abortedN list aborted transactions, for N from 0.
	Batches = "batches"
	// Write reads one batch and writes it again, with the same codec.
	Write = "write"
	// Partition places a key among as many partitions as the param partitions says.
	Partition = "partition"
)

// What request headers are written with.
const (
	CorrelationID = 0x01020304
	ClientID      = "parity"
)

// Aborted yields the producer and first offset of each aborted transaction in a probe.
func Aborted(p *diff.Probe, each func(producer, first int64)) {
	for i := 0; ; i++ {
		first, ok := p.Params["aborted"+strconv.Itoa(i)]
		if !ok {
			return
		}
		each(p.Params["producer"+strconv.Itoa(i)], first)
	}
}

// Message returns the value of a request or response step.
func (l *Layout) Message(message any, rewritten []byte) diff.Datum {
	out := l.Append([]byte(`{"fields":`), reflect.ValueOf(message).Elem())
	return diff.Datum(append(diff.AppendBytes(append(out, `,"rewritten":`...), rewritten), '}'))
}

// Rows builds the value of a batches step.
type Rows struct{ text []byte }

// Add adds a record. headers alternates names and values.
func (r *Rows) Add(offset, timestamp int64, logAppendTime bool, key, value []byte, headers [][]byte) {
	out := strconv.AppendInt(append(r.text, `{"offset":`...), offset, 10)
	out = strconv.AppendInt(append(out, `,"timestamp":`...), timestamp, 10)
	out = strconv.AppendBool(append(out, `,"logAppendTime":`...), logAppendTime)
	out = appendNullable(append(out, `,"key":`...), key)
	out = append(appendNullable(append(out, `,"value":`...), value), `,"headers":[`...)
	for _, part := range headers {
		out = append(appendNullable(out, part), ',')
	}
	r.text = append(diff.Close(out, ']'), "},"...)
}

// Datum returns the rows, with the offset to fetch next.
func (r *Rows) Datum(next int64) diff.Datum {
	rows := diff.Close(append([]byte(`{"rows":[`), r.text...), ']')
	return diff.Datum(append(strconv.AppendInt(append(rows, `,"next":`...), next, 10), '}'))
}

func appendNullable(dst, b []byte) []byte {
	if b == nil {
		return append(dst, "null"...)
	}
	return diff.AppendBytes(dst, b)
}

// Outcome returns a probe's observation. Each library words its refusals in its own way.
func Outcome(p *diff.Probe, value diff.Datum, err error) diff.Observation {
	if err != nil {
		return diff.Observation{Steps: []diff.Step{{At: p.Op, Error: &diff.Error{Name: "refused", Detail: err.Error()}}}}
	}
	return diff.Observation{Steps: []diff.Step{{At: p.Op, Value: value}}}
}
