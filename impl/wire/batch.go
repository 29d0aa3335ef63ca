package wire

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
)

// ErrOldFormat reports messages in format v0 or v1, which Kafka replaced in 0.11 and dropped in 4.0.
var ErrOldFormat = errors.New("only record batches (format v2, since Kafka 0.11) are supported")

// A Batch is the header of a record batch.
type Batch struct {
	BaseOffset           int64
	PartitionLeaderEpoch int32
	Compression          Compression
	LogAppendTime        bool
	Transactional        bool
	// Control batches hold transaction markers, not messages.
	Control bool
	// LastOffsetDelta stays as written when compaction removes records.
	LastOffsetDelta             int32
	BaseTimestamp, MaxTimestamp int64
	ProducerID                  int64
	ProducerEpoch               int16
	BaseSequence                int32
}

const (
	lengthAt          = 8
	lengthEnd         = 12 // the length counts the bytes from here
	magicAt           = 16
	crcAt             = 17
	crcEnd            = 21 // the CRC covers the bytes from here
	lastOffsetDeltaAt = 23
	batchHeaderSize   = 61

	batchMagic      = 2
	compressionMask = 0b111
)

// NewBatch returns the header for records in offset order, with no producer and no compression.
func NewBatch(records []Record) Batch {
	b := Batch{PartitionLeaderEpoch: -1, ProducerID: -1, ProducerEpoch: -1, BaseSequence: -1, BaseTimestamp: -1, MaxTimestamp: -1}
	if len(records) == 0 {
		return b
	}
	b.BaseOffset, b.BaseTimestamp, b.MaxTimestamp = records[0].Offset, records[0].Timestamp, records[0].Timestamp
	b.LastOffsetDelta = int32(records[len(records)-1].Offset - b.BaseOffset)
	for i := range records {
		b.MaxTimestamp = max(b.MaxTimestamp, records[i].Timestamp)
	}
	return b
}

// layout leaves the length and the CRC as zero when writing, and passes over them when reading.
func (b *Batch) layout(c *codec, records *int32) {
	var length, crc int32
	magic, attributes := int8(batchMagic), int16(b.Compression)
	flags := [...]*bool{&b.LogAppendTime, &b.Transactional, &b.Control}
	for i, flag := range flags {
		if *flag {
			attributes |= 8 << i
		}
	}
	c.int64(&b.BaseOffset)
	c.int32(&length)
	c.int32(&b.PartitionLeaderEpoch)
	c.int8(&magic)
	c.int32(&crc)
	c.int16(&attributes)
	c.int32(&b.LastOffsetDelta)
	c.int64(&b.BaseTimestamp)
	c.int64(&b.MaxTimestamp)
	c.int64(&b.ProducerID)
	c.int16(&b.ProducerEpoch)
	c.int32(&b.BaseSequence)
	c.int32(records)
	if c.reading {
		b.Compression = Compression(attributes & compressionMask)
		for i, flag := range flags {
			*flag = attributes&(8<<i) != 0
		}
	}
}

// Append appends to dst a batch with this header and these records.
func (b *Batch) Append(dst []byte, records []Record) ([]byte, error) {
	start, count := len(dst), int32(len(records))
	c := codec{buf: dst}
	b.layout(&c, &count)
	dst = c.buf
	for i := range records {
		dst = records[i].append(dst, b)
	}
	if body := start + batchHeaderSize; b.Compression != None {
		compressed, err := b.Compression.Compress(nil, dst[body:])
		if err != nil {
			return nil, err
		}
		dst = append(dst[:body], compressed...)
	}
	batch := dst[start:]
	if len(batch) > math.MaxInt32 {
		return nil, fmt.Errorf("a batch of %d bytes is more than the format can hold", len(batch))
	}
	binary.BigEndian.PutUint32(batch[lengthAt:], uint32(len(batch)-lengthEnd))
	binary.BigEndian.PutUint32(batch[crcAt:], checksum(batch))
	return dst, nil
}

func checksum(batch []byte) uint32 {
	return crc32.Checksum(batch[crcEnd:], crc32.MakeTable(crc32.Castagnoli)) // the table is built once
}

// firstBatch returns the batch that starts batches, and the offset after it.
// It returns no batch and no error if that one is cut off, as a fetch's last may be.
func firstBatch(batches []byte) (batch []byte, next int64, err error) {
	if len(batches) < lengthEnd {
		return nil, 0, nil
	}
	base := int64(binary.BigEndian.Uint64(batches))
	size := lengthEnd + int64(int32(binary.BigEndian.Uint32(batches[lengthAt:])))
	if size > int64(len(batches)) {
		return nil, 0, nil
	}
	if size > magicAt && batches[magicAt] < batchMagic {
		return nil, 0, fmt.Errorf("offset %d is stored in message format v%d: %w", base, batches[magicAt], ErrOldFormat)
	}
	if size < batchHeaderSize {
		return nil, 0, malformedBatch(base, "its length is %d", size-lengthEnd)
	}
	if batches[magicAt] != batchMagic {
		return nil, 0, malformedBatch(base, "its format is v%d", batches[magicAt])
	}
	delta := int64(int32(binary.BigEndian.Uint32(batches[lastOffsetDeltaAt:])))
	if base < 0 || delta < 0 || delta >= math.MaxInt64-base {
		return nil, 0, malformedBatch(base, "its offsets are out of range, with a last delta of %d", delta)
	}
	batch, next = batches[:size], base+delta+1
	// The CRC leaves out the base offset, and reading on from a damaged one would lose records.
	if rest := batches[size:]; len(rest) >= lengthAt {
		following := int64(binary.BigEndian.Uint64(rest))
		if following < next && !bytes.HasPrefix(batch, rest[:min(len(rest), len(batch))]) { // a copy loses none
			return nil, 0, malformedBatch(base, "it ends before offset %d, but the next starts at %d", next, following)
		}
	}
	return batch, next, nil
}

func malformedBatch(base int64, format string, args ...any) error {
	return fmt.Errorf("%w batch at offset %d: %w", ErrMalformed, base, fmt.Errorf(format, args...))
}

// NextOffset returns where the fetch after one from the given offset starts,
// by the headers of its whole batches alone. It fails only if a bad header
// stands in the way of any progress.
func NextOffset(batches []byte, from int64) (int64, error) {
	for next := from; ; {
		batch, after, err := firstBatch(batches)
		if batch == nil {
			if next > from {
				err = nil
			}
			return next, err
		}
		batches, next = batches[len(batch):], max(next, after)
	}
}
