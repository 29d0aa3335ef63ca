package wire

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
)

// A RecordReader reads the records that a consumer should see out of one
// partition's share of a fetch. It checks each batch's CRC and that the next
// does not overlap it, and passes over markers, aborted transactions, records before the
// offset asked for and a last batch that is cut off. It allocates nothing per record.
//
// The zero value is an empty reader.
type RecordReader struct {
	batches  []byte // those after the current one
	batch    Batch
	batchEnd int64  // the offset after the current batch
	records  []byte // what is unread of the current batch
	left     int32  // how many records that should be
	record   Record
	position int64
	err      error

	pending  []AbortedTransaction // not yet reached, by first offset
	aborting map[int64]bool       // the producers that are inside an aborted transaction
	inflated []byte
}

// Reset starts on batches that were fetched from the given offset. To read
// uncommitted records too, pass no aborted transactions. Buffers are kept.
func (r *RecordReader) Reset(batches []byte, from int64, aborted []AbortedTransaction) {
	clear(r.aborting)
	*r = RecordReader{
		batches: batches, position: from, batchEnd: from,
		pending: slices.Clone(aborted), aborting: r.aborting,
		record: Record{Headers: r.record.Headers}, inflated: r.inflated,
	}
	slices.SortFunc(r.pending, func(a, b AbortedTransaction) int { return cmp.Compare(a.FirstOffset, b.FirstOffset) })
}

// Next moves to the next record, and reports whether there is one.
func (r *RecordReader) Next() bool {
	for r.err == nil {
		if r.left == 0 {
			if !r.nextBatch() {
				break
			}
		} else if r.readRecord() && r.record.Offset >= r.position {
			r.position = r.record.Offset + 1
			return true
		}
	}
	return false
}

// Record returns the current record. It and its bytes are valid until the next
// call of Next or Reset: see [Record.Clone].
func (r *RecordReader) Record() *Record { return &r.record }

// Batch returns the header of the current record's batch.
func (r *RecordReader) Batch() *Batch { return &r.batch }

// Position returns the offset to fetch from so as to see only what has not been
// returned. It advances over markers, aborted batches and holes.
func (r *RecordReader) Position() int64 { return r.position }

// Err returns what stopped the reader, or nil if it was the end of the bytes.
func (r *RecordReader) Err() error { return r.err }

func (r *RecordReader) fail(format string, args ...any) bool {
	r.err = malformedBatch(r.batch.BaseOffset, format, args...)
	return false
}

func (r *RecordReader) readRecord() bool {
	size := r.record.read(r.records, &r.batch)
	if size == failed {
		return r.fail("a record is cut off or invalid, with %d still to read", r.left)
	}
	r.records = r.records[size:]
	r.left--
	return true
}

// nextBatch ends the current batch and enters the next, which may have nothing to show.
func (r *RecordReader) nextBatch() bool {
	if len(r.records) > 0 {
		return r.fail("%d bytes follow its last record", len(r.records))
	}
	r.position = max(r.position, r.batchEnd)

	var batch []byte
	if batch, r.batchEnd, r.err = firstBatch(r.batches); batch == nil {
		return false
	}
	r.batches = r.batches[len(batch):]
	var count int32
	r.batch.layout(&codec{buf: batch, reading: true}, &count)
	if stored, actual := binary.BigEndian.Uint32(batch[crcAt:]), checksum(batch); stored != actual {
		return r.fail("its CRC is %08x, but its bytes give %08x", stored, actual)
	}
	if count < 0 {
		return r.fail("it claims %d records", count)
	}

	aborted := r.inAbortedTransaction()
	switch {
	case r.batch.Control && aborted && count > 0:
		return r.open(batch, count) && r.readMarker()
	case r.batch.Control, aborted && r.batch.Transactional, r.batchEnd <= r.position:
		return true
	}
	return r.open(batch, count)
}

func (r *RecordReader) open(batch []byte, count int32) bool {
	r.records, r.left = batch[batchHeaderSize:], count
	// Compaction may leave a header that names a codec, with nothing after it.
	if r.batch.Compression == None || count == 0 && len(r.records) == 0 {
		return true
	}
	inflated, err := r.batch.Compression.Decompress(r.inflated[:0], r.records)
	if err != nil {
		r.err = fmt.Errorf("batch at offset %d: %w", r.batch.BaseOffset, err)
		return false
	}
	r.records, r.inflated = inflated, inflated
	return true
}

func (r *RecordReader) inAbortedTransaction() bool {
	for ; len(r.pending) > 0 && r.pending[0].FirstOffset < r.batchEnd; r.pending = r.pending[1:] {
		if r.aborting == nil {
			r.aborting = map[int64]bool{}
		}
		r.aborting[r.pending[0].ProducerId] = true
	}
	return r.aborting[r.batch.ProducerID]
}

// readMarker ends the producer's aborted transaction if the batch says so.
// A marker's key is a version and a type, of 16 bits each.
func (r *RecordReader) readMarker() bool {
	const abort = 0
	if !r.readRecord() {
		return false
	}
	if len(r.record.Key) < 4 {
		return r.fail("its marker has a key of %d bytes", len(r.record.Key))
	}
	if binary.BigEndian.Uint16(r.record.Key[2:]) == abort {
		delete(r.aborting, r.batch.ProducerID)
	}
	r.records, r.left = nil, 0
	return true
}
