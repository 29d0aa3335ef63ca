package franz

import (
	"errors"
	"slices"

	"github.com/twmb/franz-go/pkg/kbin"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/diff/layout"
)

// The flaws that the judge names in batches.
const (
	flawHeader      = "bad batch header"
	flawCompression = "bad compressed data"
	flawRecord      = "bad record"
	flawMarker      = "bad marker"
	flawOverlap     = "batches overlap"
	flawRepeat      = "a batch comes twice"
	flawStuck       = "a cut-off batch, and no progress before it"
	flawAborts      = "aborted transactions that do not fit the log"
	flawAttribute   = "unassigned attribute"
)

// A strictReader follows Kafka's Java consumer: any flaw in what it has to read
// is an error, and it does not open the batches that it passes over. Unlike that, it
// refuses batches that overlap.
type strictReader struct {
	rows  layout.Rows
	next  int64
	flaws []string
	// pending has the aborted transactions not yet reached, as producer and first offset.
	pending  [][2]int64
	aborting map[int64]bool
}

func judgeBatches(p *diff.Probe) diff.Observation {
	r := strictReader{next: p.Params["from"], aborting: map[int64]bool{}}
	layout.Aborted(p, func(producer, first int64) { r.pending = append(r.pending, [2]int64{producer, first}) })
	whole, rest := Split(p.Bytes)
	var err error
	for i, at := 0, 0; i < len(whole) && err == nil; i++ {
		at += len(whole[i])
		err = r.readBatch(whole[i], p.Bytes[at:])
	}
	if err == nil && len(rest) >= lengthEnd && int8(rest[lengthEnd-4]) < 0 {
		err = r.flaw(flawHeader)
	}
	if err == nil && len(rest) > 0 && r.next == p.Params["from"] {
		_ = r.flaw(flawStuck)
	}
	o := layout.Outcome(p, r.rows.Datum(r.next), err)
	o.Flaws = r.flaws
	return o
}

func (r *strictReader) flaw(name string) error {
	if !slices.Contains(r.flaws, name) {
		r.flaws = append(r.flaws, name)
	}
	return errors.New(name)
}

func (r *strictReader) readBatch(raw, after []byte) error {
	var b kmsg.RecordBatch
	if len(raw) < HeaderSize || raw[magicAt] != 2 || b.ReadFrom(raw) != nil || !isSealed(raw) {
		return r.flaw(flawHeader)
	}
	end := b.FirstOffset + int64(b.LastOffsetDelta) + 1
	if b.FirstOffset < 0 || b.LastOffsetDelta < 0 || end < 0 || b.NumRecords < 0 {
		return r.flaw(flawHeader)
	}
	if following := (kbin.Reader{Src: after}); following.Int64() < end && following.Ok() {
		if shared := min(len(raw), len(after)); !slices.Equal(raw[:shared], after[:shared]) {
			return r.flaw(flawOverlap)
		}
		_ = r.flaw(flawRepeat)
	}
	if b.Attributes&0x80 != 0 {
		_ = r.flaw(flawAttribute)
	}
	aborted := r.isAborting(&b, end)
	records, err := r.readRecords(&b)
	switch {
	case b.Attributes&controlBit != 0:
		if aborted && b.NumRecords > 0 {
			if err := r.readMarker(&b, records, end); err != nil {
				return err
			}
		}
	case aborted && b.Attributes&transactionalBit != 0, end <= r.next:
	case err != nil:
		return err
	default:
		for _, record := range records {
			if record.offset >= r.next {
				r.rows.Add(record.offset, record.timestamp, b.Attributes&logAppendTimeBit != 0, record.key, record.value, record.headers)
				r.next = record.offset + 1
			}
		}
	}
	r.next = max(r.next, end)
	return nil
}

func (r *strictReader) isAborting(b *kmsg.RecordBatch, end int64) bool {
	r.pending = slices.DeleteFunc(r.pending, func(t [2]int64) bool {
		producer, first := t[0], t[1]
		if first >= end {
			return false
		}
		// A broker lists a transaction from the start of a batch, and only while no other of that producer's is open.
		if r.aborting[producer] || first > b.FirstOffset {
			_ = r.flaw(flawAborts)
		}
		r.aborting[producer] = true
		return true
	})
	return r.aborting[b.ProducerID]
}

// readMarker reads only a control batch's first record, whose key is a version and a type.
func (r *strictReader) readMarker(b *kmsg.RecordBatch, records []record, end int64) error {
	if len(records) == 0 || len(records[0].key) < 4 {
		return r.flaw(flawMarker)
	}
	if b.Attributes&transactionalBit == 0 || len(records) > 1 {
		_ = r.flaw(flawAborts) // a broker's marker is transactional, and alone in its batch
	}
	if key := records[0].key; key[2] == 0 && key[3] == 0 {
		delete(r.aborting, b.ProducerID)
		if end <= r.next {
			_ = r.flaw(flawAborts) // it had ended before the offset asked for
		}
	}
	return nil
}

type record struct {
	offset, timestamp int64
	key, value        []byte
	headers           [][]byte
}

// readRecords returns those before any flaw.
func (r *strictReader) readRecords(b *kmsg.RecordBatch) (records []record, err error) {
	body := b.Records
	if codec := kgo.CompressionCodecType(b.Attributes & codecBits); codec != kgo.CodecNone && len(body) == 0 {
		// The log cleaner can leave a header that names a codec, and nothing after it.
		if err := r.flaw(flawCompression); b.NumRecords > 0 {
			return nil, err
		}
	} else if body, err = (inflater{}).Decompress(body, codec); err != nil {
		return nil, r.flaw(flawCompression)
	}
	in := kbin.Reader{Src: body}
	for range b.NumRecords {
		next, ok := readRecord(&kbin.Reader{Src: in.Span(int(in.Varint()))}, b)
		if !ok {
			return records, r.flaw(flawRecord)
		}
		records = append(records, next)
	}
	if len(in.Src) > 0 {
		return records, r.flaw(flawRecord)
	}
	return records, nil
}

func readRecord(in *kbin.Reader, b *kmsg.RecordBatch) (r record, ok bool) {
	nullable := func() []byte {
		if size := in.Varint(); size != -1 {
			return append([]byte{}, in.Span(int(size))...)
		}
		return nil
	}
	in.Int8()
	if r.timestamp = b.FirstTimestamp + in.Varlong(); b.Attributes&logAppendTimeBit != 0 {
		r.timestamp = b.MaxTimestamp
	}
	delta := in.Varint()
	r.offset, r.key = b.FirstOffset+int64(delta), nullable()
	r.value = nullable()
	headers := in.Varint()
	for i := int32(0); i < headers && in.Ok(); i++ {
		name := nullable()
		if r.headers = append(r.headers, name, nullable()); name == nil {
			return r, false
		}
	}
	return r, in.Ok() && len(in.Src) == 0 && headers >= 0 && delta >= 0 && delta <= b.LastOffsetDelta
}
