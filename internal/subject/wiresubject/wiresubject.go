// Package wiresubject observes impl/wire, as the wire suite's subject.
package wiresubject

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"sync"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/diff/layout"
	"github.com/kafkaparity/kafkaparity/impl/wire"
	"github.com/kafkaparity/kafkaparity/reference/franz"
)

// Engines are the wire suite's.
func Engines() diff.Engines {
	return diff.Engines{Subject: diff.Each(observe), Reference: diff.Each(franz.Reference), Judge: diff.Each(franz.Judge), Oracle: franz.Name}
}

func observe(c *diff.Case) diff.Observation {
	p := c.Probe
	var value diff.Datum
	var err error
	switch p.Op {
	case layout.Request, layout.Response:
		value, err = kind{p.Op, wire.Key(p.Params["api"]), int16(p.Params["version"])}.read(p.Bytes)
	case layout.Batches:
		value, err = readBatches(p)
	case layout.Write:
		value, err = writeBatch(p)
	case layout.Partition:
		value = diff.Datum(strconv.Itoa(int(wire.Partition(p.Bytes, int32(p.Params["partitions"])))))
	default:
		panic(fmt.Sprintf("no op is named %q", p.Op))
	}
	return layout.Outcome(p, value, err)
}

// A kind is a message at a version.
type kind struct {
	op      string
	key     wire.Key
	version int16
}

func (k kind) new() wire.Message {
	api, _ := wire.Lookup(k.key)
	if k.op == layout.Request {
		return api.NewRequest()
	}
	return api.NewResponse()
}

// checkCovered fails a suite that leaves out a version that is spoken.
func (k kind) checkCovered() {
	api, _ := wire.Lookup(k.key)
	for _, version := range []int16{api.Min, api.Max} {
		if !slices.Contains(franz.Kinds(), franz.Kind{Op: k.op, API: int16(k.key), Version: version}) {
			panic(fmt.Sprintf("add %s v%d to franz.Kinds", api.Name, version))
		}
	}
}

var layouts sync.Map // by kind

func (k kind) layout() *layout.Layout {
	known, ok := layouts.Load(k)
	if !ok {
		k.checkCovered()
		known, _ = layouts.LoadOrStore(k, layout.Learn(layout.Library{
			Encode: func(m any) []byte {
				body, _ := wire.Append([]byte{}, m.(wire.Message), k.version) // nil with an error
				return body
			},
			Name: func(_ reflect.Type, field string) string { return field },
			Tags: func(field reflect.Value, each func(uint32, []byte)) {
				for _, tag := range field.Interface().([]wire.Tag) {
					each(tag.ID, tag.Data)
				}
			},
		}, k.new()))
	}
	return known.(*layout.Layout)
}

func (k kind) read(body []byte) (diff.Datum, error) {
	m := k.new()
	if err := wire.Decode(body, m, k.version); err != nil {
		return "", err
	}
	header, err := (&wire.ResponseHeader{CorrelationId: layout.CorrelationID}).Append(nil, k.key, k.version)
	if k.op == layout.Request {
		header, err = (&wire.RequestHeader{RequestApiKey: k.key, RequestApiVersion: k.version, CorrelationId: layout.CorrelationID, ClientId: new(layout.ClientID)}).Append(nil)
	}
	framed, bodyErr := wire.Append(header, m, k.version)
	if err = errors.Join(err, bodyErr); err != nil {
		panic(err) // a refusal here would pass for one of the bytes
	}
	return k.layout().Message(m, framed), nil
}

func readBatches(p *diff.Probe) (diff.Datum, error) {
	var aborted []wire.AbortedTransaction
	layout.Aborted(p, func(producer, first int64) {
		aborted = append(aborted, wire.AbortedTransaction{ProducerId: producer, FirstOffset: first})
	})
	var reader wire.RecordReader
	var rows layout.Rows
	for reader.Reset(p.Bytes, p.Params["from"], aborted); reader.Next(); {
		r := reader.Record().Clone()
		if len(r.Headers) == 0 && r.Headers != nil {
			panic("a clone with no headers is not equal to a record made with none")
		}
		var headers [][]byte
		for _, h := range r.Headers {
			headers = append(headers, h.Key, h.Value)
		}
		rows.Add(r.Offset, r.Timestamp, r.LogAppendTime, r.Key, r.Value, headers)
	}
	// A client asks for the next fetch by the headers alone, before it has read this one.
	ahead, err := wire.NextOffset(p.Bytes, p.Params["from"])
	stuck := errors.Is(reader.Err(), wire.ErrOldFormat) && reader.Position() == p.Params["from"]
	if reader.Err() == nil && (err != nil || ahead != reader.Position()) || stuck && err == nil {
		panic(fmt.Sprintf("NextOffset gives %d, %v, and the reader %d, %v", ahead, err, reader.Position(), reader.Err()))
	}
	return rows.Datum(reader.Position()), reader.Err()
}

func writeBatch(p *diff.Probe) (diff.Datum, error) {
	var reader wire.RecordReader
	var records []wire.Record
	var header wire.Batch
	for reader.Reset(p.Bytes, 0, nil); reader.Next(); {
		records, header = append(records, reader.Record().Clone()), *reader.Batch()
	}
	written, err := header.Append(nil, records)
	if err = errors.Join(reader.Err(), err); err != nil {
		return "", err
	}
	return franz.Written(written)
}
