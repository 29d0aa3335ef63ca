package gen

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"strconv"
	"sync"

	"github.com/klauspost/compress/snappy/xerial"
	"github.com/klauspost/compress/zstd"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/diff/layout"
	"github.com/kafkaparity/kafkaparity/reference/franz"
)

const (
	logAppendTime = 8 << iota
	transactional
	control
)

// A logWriter writes a partition's log as a broker would hold it.
type logWriter struct {
	*Source
	next    int64
	batches [][]byte
	open    map[int64]int64 // each open transaction's first offset, by producer
	aborted [][3]int64      // producer, first offset and the marker's
}

// Batches returns a fetch from a log with transactions, compaction and every codec, now and then damaged.
func Batches(s *Source) *diff.Case {
	s.beginPayload()
	w := logWriter{Source: s, next: int64(s.magnitude(pick(s, 4, 62))), open: map[int64]int64{}}
	batches := pick(s, 1, 1, 2, 4, 8, 12)
	if s.OneIn(40) { // a log that runs into the last offset
		w.next, batches = math.MaxInt64-int64(s.Intn(8)), 1
	}
	start, producers := w.next, pick(s, 0, 1, 3)
	for range batches {
		w.write(int64(s.Intn(producers+1) - 1))
	}
	// A transaction can be aborted past the end of what was fetched.
	for producer := range int64(producers) {
		if first, ok := w.open[producer]; ok && s.OneIn(2) {
			w.aborted = append(w.aborted, [3]int64{producer, first, w.next})
		}
	}
	params := map[string]int64{"from": start}
	if s.OneIn(3) {
		params["from"] += int64(s.Intn(int(min(w.next-start, 30)) + 1))
	}
	shuffle(s, w.aborted)
	for i, t := range slices.DeleteFunc(w.aborted, func(t [3]int64) bool { return t[2] < params["from"] }) {
		params["producer"+strconv.Itoa(i)], params["aborted"+strconv.Itoa(i)] = t[0], t[1]
	}
	if s.OneIn(20) { // a batch comes again, behind itself or later
		again := s.Intn(len(w.batches))
		w.batches = slices.Insert(w.batches, pick(s, again, s.between(again, len(w.batches))), w.batches[again])
	}
	fetched := slices.Concat(w.batches...)
	switch s.Intn(8) {
	case 1:
		fetched = fetched[:s.place(len(fetched))]
	case 2, 3:
		fetched = s.damageBatches(fetched)
	}
	return wireCase(layout.Batches, params, fetched)
}

// WrittenBatch returns one batch for the subject to write again.
func WrittenBatch(s *Source) *diff.Case {
	s.beginPayload()
	s.flawOdds, s.overlong = 0, false
	w := logWriter{Source: s, next: int64(s.magnitude(62))}
	// Log-append time is left out, since it hides the times that a record was written with.
	w.batch(pick(s, int16(0), transactional), s.integer(64), 1+s.count(), w.record)
	return wireCase(layout.Write, nil, w.batches[0])
}

// write adds a batch of that producer's, or of none if it is -1.
func (w *logWriter) write(producer int64) {
	first, open := w.open[producer]
	attributes := pick(w.Source, int16(0), 0, 0, logAppendTime)
	if open && w.OneIn(2) {
		const abort, commit = 0, 1
		outcome := pick(w.Source, byte(abort), commit)
		delete(w.open, producer)
		w.batch(transactional|control, producer, 1, func(out []byte) []byte {
			key := []byte{0, 0, 0, outcome}
			if w.flaw() {
				key = w.damage(key)
			}
			return append(w.field(w.field(out, key), make([]byte, 6)), 0)
		})
		if outcome == abort {
			w.aborted = append(w.aborted, [3]int64{producer, first, w.next - 1})
		}
		return
	}
	if producer >= 0 && !w.OneIn(8) {
		if attributes |= transactional; !open {
			w.open[producer] = w.next
		}
	}
	if w.OneIn(60) { // as dense as a codec gets
		w.batch(attributes, producer, 1, func(out []byte) []byte {
			return append(w.field(w.field(out, nil), make([]byte, w.between(8<<10, 256<<10))), 0)
		})
		return
	}
	w.batch(attributes, producer, w.count(), w.record)
}

// batch adds count records, each of which rest writes from its key on.
func (w *logWriter) batch(attributes int16, producer int64, count int, rest func([]byte) []byte) {
	b := kmsg.RecordBatch{
		FirstOffset: w.next, PartitionLeaderEpoch: int32(w.integer(32)), Magic: 2, Attributes: attributes, NumRecords: int32(count), LastOffsetDelta: -1,
		FirstTimestamp: w.timestamp(), MaxTimestamp: w.timestamp(), ProducerID: producer, ProducerEpoch: int16(w.integer(16)), FirstSequence: int32(w.integer(32)),
	}
	// Compaction leaves holes before, between and after records.
	hole := func() int32 {
		room := math.MaxInt32 - int64(b.LastOffsetDelta) - int64(count) - 1
		return int32(max(min(pick(w.Source, 0, 0, 0, 0, 1, int64(w.magnitude(pick(w.Source, 20, 31)))), room), 0))
	}
	for range count {
		b.LastOffsetDelta += 1 + hole()
		record := w.varint(w.varint([]byte{0}, w.timestamp()-b.FirstTimestamp, 10), int64(b.LastOffsetDelta), 5)
		record = rest(record)
		b.Records = append(w.varint(b.Records, int64(len(record)), 5), record...)
	}
	b.LastOffsetDelta = max(b.LastOffsetDelta+hole(), 0)
	if w.next += int64(b.LastOffsetDelta) + 1; w.flaw() {
		b.Records = w.damage(b.Records)
	}
	if w.OneIn(4) {
		w.compress(&b)
	}
	w.batches = append(w.batches, franz.Seal(b.AppendTo(nil)))
}

func (w *logWriter) timestamp() int64 {
	if w.OneIn(400) {
		return w.integer(64)
	}
	return pick(w.Source, 1_800_000_000_000+w.integer(20), -1, w.integer(43))
}

func (w *logWriter) varint(out []byte, n int64, most int) []byte {
	if w.flaw() && w.OneIn(4) {
		if n = pick(w.Source, n+int64(w.nudge()), -1, -2, w.integer(64)); w.OneIn(4) {
			return w.appendBrokenVarint(out)
		}
	}
	return w.appendVarint(out, zigzag(n), most)
}

func (w *logWriter) field(out, content []byte) []byte {
	if content == nil {
		return w.varint(out, -1, 5)
	}
	return append(w.varint(out, int64(len(content)), 5), content...)
}

func (w *logWriter) record(out []byte) []byte {
	some := func(nullable bool) []byte {
		if nullable && w.OneIn(4) {
			return nil
		}
		return append([]byte{}, w.binary(w.length())...)
	}
	headers := w.count()
	out = w.varint(w.field(w.field(out, some(true)), some(true)), int64(headers), 5)
	for range headers {
		out = w.field(w.field(out, some(false)), some(true))
	}
	return out
}

var compressors = sync.OnceValue(func() (all []kgo.Compressor) {
	for _, codec := range []kgo.CompressionCodec{kgo.SnappyCompression(), kgo.GzipCompression(), kgo.Lz4Compression(), kgo.ZstdCompression()} {
		compressor, _ := kgo.DefaultCompressor(codec) // each is valid
		all = append(all, compressor)
	}
	return all
})

func (w *logWriter) compress(b *kmsg.RecordBatch) {
	plain := b.Records
	compressed, codec := pick(w.Source, compressors()...).Compress(new(bytes.Buffer), plain)
	if b.Records, b.Attributes = compressed, b.Attributes|int16(codec); codec == kgo.CodecSnappy && len(plain) > 0 {
		b.Records = pick(w.Source, compressed, xerial.Encode(nil, plain), snappyRuns(plain))
	}
	if codec == kgo.CodecZstd && w.OneIn(2) {
		if b.Records = wideZstd().EncodeAll(plain, nil); w.OneIn(3) {
			skipped := w.binary(w.Intn(9))
			frame, _ := (&zstd.Header{Skippable: true, SkippableID: w.Intn(16), SkippableSize: uint32(len(skipped))}).AppendTo(nil) // it is valid
			b.Records = slices.Concat(b.Records, frame, skipped)
		}
	}
	if w.flaw() {
		b.Records = w.damage(b.Records)
	}
}

// wideZstd writes blocks of the format's full size, and a checksum, as franz-go does not.
var wideZstd = sync.OnceValue(func() *zstd.Encoder {
	e, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedDefault), zstd.WithWindowSize(1<<20), zstd.WithZeroFrames(true)) // each is valid
	return e
})

// snappyRuns writes a snappy block with the longest copies that the format has, which Go's encoders never use.
func snappyRuns(plain []byte) []byte {
	const longestCopy, longestLiteral, copyWithTwoByteOffset = 64, 60, 2
	out := binary.AppendUvarint(nil, uint64(len(plain)))
	repeats := func(at int) bool {
		return at > 0 && at+longestCopy <= len(plain) && bytes.Equal(plain[at:at+longestCopy], plain[at-1:at-1+longestCopy])
	}
	for at := 0; at < len(plain); {
		if repeats(at) {
			out, at = append(out, (longestCopy-1)<<2|copyWithTwoByteOffset, 1, 0), at+longestCopy
			continue
		}
		n := 1
		for n < longestLiteral && at+n < len(plain) && !repeats(at+n) {
			n++
		}
		out, at = append(append(out, byte(n-1)<<2), plain[at:at+n]...), at+n
	}
	return out
}

// damageBatches mostly seals what it damages, or the CRC would hide all else.
func (s *Source) damageBatches(fetched []byte) []byte {
	batches, rest := franz.Split(fetched)
	if len(batches) == 0 || s.OneIn(8) {
		return s.damageMessage(fetched)
	}
	i := s.Intn(len(batches))
	switch batch := bytes.Clone(batches[i]); {
	case len(batch) >= franz.HeaderSize && s.OneIn(3):
		// Where the header's fields end.
		end := pick(s, 8, 17, 23, 23, 27, 27, 35, 43, 51, franz.HeaderSize, franz.HeaderSize)
		word := binary.BigEndian.Uint32(batch[end-4:])
		binary.BigEndian.PutUint32(batch[end-4:], pick(s, word+uint32(s.nudge()), word^1<<s.Intn(8), word^1<<s.Intn(32), 0, 1<<32-1))
		batches[i] = franz.Seal(batch)
	case len(batch) >= franz.HeaderSize && s.OneIn(8):
		// The fetch ends with a batch that is whole by its length, but no longer than a header.
		const lengthAt, lengthEnd = 8, 12
		size := s.between(lengthEnd, franz.HeaderSize)
		binary.BigEndian.PutUint32(batch[lengthAt:], uint32(size-lengthEnd))
		return slices.Concat(append(batches[:i], batch[:size])...)
	default:
		batches[i] = franz.Seal(s.damageMessage(batch))
	}
	return append(slices.Concat(batches...), rest...)
}
