package wire_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kafkaparity/kafkaparity/impl/wire"
)

var codecs = []wire.Compression{wire.None, wire.Gzip, wire.Snappy, wire.LZ4, wire.Zstd}

type edit = func(*wire.Batch)

func batchOf(tb testing.TB, records []wire.Record, change edit) []byte {
	tb.Helper()
	header := wire.NewBatch(records)
	if change != nil {
		change(&header)
	}
	batch, err := header.Append(nil, records)
	check(tb, err)
	return batch
}

func at(offsets ...int64) (records []wire.Record) {
	for _, offset := range offsets {
		records = append(records, wire.Record{Offset: offset, Value: []byte("v")})
	}
	return records
}

// reseal gives an altered batch the length and the CRC that its bytes call for.
func reseal(batch []byte) []byte {
	binary.BigEndian.PutUint32(batch[8:], uint32(len(batch)-12))
	binary.BigEndian.PutUint32(batch[17:], crc32.Checksum(batch[21:], crc32.MakeTable(crc32.Castagnoli)))
	return batch
}

func readAll(batches []byte, from int64, aborted ...wire.AbortedTransaction) (records []wire.Record, position int64, err error) {
	var r wire.RecordReader
	for r.Reset(batches, from, aborted); r.Next(); {
		records = append(records, r.Record().Clone())
	}
	return records, r.Position(), r.Err()
}

var varied = []wire.Record{
	{Offset: 5, Timestamp: 1_700_000_000_000},
	{Offset: 6, Timestamp: -1, Key: []byte{}, Value: []byte{}},
	{Offset: 300, Timestamp: 1 << 62, Key: []byte{0xff}, Value: bytes.Repeat([]byte("long"), 100), Headers: []wire.Header{
		{Key: []byte("h"), Value: nil}, {Key: []byte("h"), Value: []byte{}}, {Key: []byte{}, Value: []byte{0}},
	}},
}

func TestRecordsSurviveEveryCodec(t *testing.T) {
	for _, codec := range codecs {
		got, position, err := readAll(batchOf(t, varied, func(b *wire.Batch) { b.Compression = codec }), 0)
		if diff := cmp.Diff(varied, got); diff != "" || position != 301 || err != nil {
			t.Errorf("%v: at %d, %v\n%s", codec, position, err, diff)
		}
	}
}

func TestTheMostHeaders(t *testing.T) {
	for count, want := range map[int]error{wire.MaxHeaders: nil, wire.MaxHeaders + 1: wire.ErrMalformed} {
		var r wire.RecordReader
		r.Reset(batchOf(t, []wire.Record{{Headers: make([]wire.Header, count)}}, nil), 0, nil)
		if read := r.Next(); read != (want == nil) || !errors.Is(r.Err(), want) {
			t.Errorf("%d headers: %t, %v", count, read, r.Err())
		}
	}
}

func TestLogAppendTimeReplacesEveryTimestamp(t *testing.T) {
	got, _, err := readAll(batchOf(t, varied, func(b *wire.Batch) { b.LogAppendTime, b.MaxTimestamp = true, 77 }), 0)
	if err != nil || len(got) != 3 || slices.ContainsFunc(got, func(r wire.Record) bool { return r.Timestamp != 77 || !r.LogAppendTime }) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestWhatAConsumerSees(t *testing.T) {
	const abort, commit = 0, 1
	plain := func(offsets ...int64) []byte { return batchOf(t, at(offsets...), nil) }
	txn := func(producer int64, offsets ...int64) []byte {
		return batchOf(t, at(offsets...), func(b *wire.Batch) { b.ProducerID, b.Transactional = producer, true })
	}
	marker := func(producer, offset int64, kind byte) []byte {
		return batchOf(t, []wire.Record{{Offset: offset, Key: []byte{0, 0, 0, kind}}}, func(b *wire.Batch) { b.ProducerID, b.Transactional, b.Control = producer, true, true })
	}
	emptied := batchOf(t, nil, func(b *wire.Batch) { b.BaseOffset, b.LastOffsetDelta = 4, 5 })
	emptied[22] |= byte(wire.Gzip)
	type aborts = []wire.AbortedTransaction
	for _, test := range []struct {
		why      string
		batches  [][]byte
		from     int64
		aborted  aborts
		want     []int64
		position int64
	}{
		{"records before the offset asked for", [][]byte{plain(0, 1), plain(2, 3, 4)}, 3, nil, []int64{3, 4}, 5},
		{"a batch that comes twice", [][]byte{plain(0, 1), plain(0, 1), plain(2), plain(2)[:20]}, 0, nil, []int64{0, 1, 2}, 3},
		{"a compacted tail", [][]byte{batchOf(t, at(0, 2), func(b *wire.Batch) { b.LastOffsetDelta = 9 })}, 1, nil, []int64{2}, 10},
		{"a batch with no records", [][]byte{reseal(emptied)}, 0, nil, nil, 10},
		{"only a marker", [][]byte{marker(1, 7, commit)}, 7, nil, nil, 8},
		{"only aborted records", [][]byte{txn(1, 0, 1)}, 0, aborts{{ProducerId: 1}}, nil, 2},
		{"no list of aborts, as when reading uncommitted", [][]byte{txn(1, 0), marker(1, 1, abort)}, 0, nil, []int64{0}, 2},
		{"an abort that began before the fetch", [][]byte{txn(1, 8), marker(1, 9, abort), txn(1, 10)}, 8, aborts{{ProducerId: 1, FirstOffset: 2}}, []int64{10}, 11},
		{
			"aborts are per producer, and come in any order",
			[][]byte{txn(1, 0), txn(2, 1), plain(2), marker(2, 3, commit), txn(1, 4), marker(1, 5, abort), txn(1, 6), marker(1, 7, commit), txn(2, 8), txn(1, 9)},
			0, aborts{{ProducerId: 1, FirstOffset: 9}, {ProducerId: 2, FirstOffset: 8}, {ProducerId: 1}}, []int64{1, 2, 6}, 10,
		},
	} {
		batches := slices.Concat(test.batches...)
		got, position, err := readAll(batches, test.from, test.aborted...)
		if !cmp.Equal(got, at(test.want...)) || position != test.position || err != nil {
			t.Errorf("%s: got %+v, then %d, %v", test.why, got, position, err)
		}
		if next, err := wire.NextOffset(batches, test.from); next != test.position || err != nil {
			t.Errorf("%s: NextOffset gave %d, %v", test.why, next, err)
		}
	}
}

func TestTheLastBatchMayBeCutOffAnywhere(t *testing.T) {
	first, last := batchOf(t, at(0, 1), nil), batchOf(t, at(2, 3), nil)
	for n := range last {
		if got, position, err := readAll(slices.Concat(first, last[:n]), 0); len(got) != 2 || position != 2 || err != nil {
			t.Fatalf("cut at %d: %d records, then %d, %v", n, len(got), position, err)
		}
	}
}

// No CRC covers a base offset, so only a neighbour shows that one is damaged.
func TestOverlappingBatchesGiveNoRecordOfEither(t *testing.T) {
	for why, suspects := range map[string][]byte{
		"one that jumps ahead":             slices.Concat(batchOf(t, at(1<<32), nil), batchOf(t, at(2), nil)),
		"the same, before one that is cut": slices.Concat(batchOf(t, at(1<<32), nil), batchOf(t, at(2), nil)[:8]),
		"one that falls back":              slices.Concat(batchOf(t, at(1, 2), nil), batchOf(t, at(2, 3), nil)),
		"another at the same offset":       slices.Concat(batchOf(t, at(1), nil), batchOf(t, []wire.Record{{Offset: 1, Value: []byte("w")}}, nil)),
	} {
		batches := slices.Concat(batchOf(t, at(0), nil), suspects)
		got, position, err := readAll(batches, 0)
		if !cmp.Equal(got, at(0)) || position != 1 || !errors.Is(err, wire.ErrMalformed) || !strings.Contains(err.Error(), "but the next starts at") {
			t.Errorf("%s: got %+v, then %d, %v", why, got, position, err)
		}
		if next, err := wire.NextOffset(batches, 0); next != 1 || err != nil {
			t.Errorf("%s: NextOffset gave %d, %v", why, next, err)
		}
	}
}

func TestDamagedBatches(t *testing.T) {
	good := batchOf(t, at(0), nil)
	with := func(at int, text string) []byte {
		batch := slices.Clone(good)
		copy(batch[at:], unhex(t, text))
		return batch
	}
	record := func(text string) []byte { return reseal(slices.Concat(good[:61], unhex(t, text))) }
	for why, test := range map[string]struct {
		batch []byte
		want  string
	}{
		"a flipped bit":               {with(len(good)-2, "77"), "CRC"},
		"a negative length":           {with(8, "ffffffff"), "length is -1"},
		"a future format":             {with(16, "03"), "format is v3"},
		"offsets that overflow":       {with(0, "7fffffffffffffff"), "out of range"},
		"an unknown codec":            {reseal(with(22, "05")), "compression 5"},
		"a negative count":            {reseal(with(57, "ffffffff")), "claims -1"},
		"a huge count":                {reseal(with(57, "7fffffff")), "cut off"},
		"too low a count":             {reseal(with(57, "00000000")), "follow its last record"},
		"a record with bytes to come": {record("0e 00 00 00 01 01 00 00"), "invalid"},
		"a length below null":         {record("0c 00 00 00 03 01 00"), "invalid"},
		"an offset beyond the batch":  {record("0c 00 00 02 01 01 00"), "invalid"},
		"a null header name":          {record("10 00 00 00 01 01 02 01 01"), "invalid"},
		"a huge header count":         {record("14 00 00 00 01 01 feffffff0f"), "invalid"},
		"a varint that overflows":     {record("14 00 00 8080808010 01 01 00"), "invalid"},
	} {
		var err error
		size := allocated(func() { _, _, err = readAll(test.batch, 0) })
		if !errors.Is(err, wire.ErrMalformed) || !strings.Contains(err.Error(), test.want) || size > 1<<20 {
			t.Errorf("%s: got %v, after allocating %d bytes", why, err, size)
		}
	}
	if _, _, err := readAll(record("0c 00 00 00 01 01 00"), 0); err != nil {
		t.Errorf("the record that the others are made from: %v", err)
	}
}

func TestOldFormatsAreRefused(t *testing.T) {
	message := unhex(t, "0000000000000009 00000016 00000000 01 00 0000000000000000 ffffffff ffffffff")
	if _, _, err := readAll(message, 0); !errors.Is(err, wire.ErrOldFormat) || !strings.Contains(err.Error(), "offset 9") {
		t.Errorf("got %v", err)
	}
	if _, err := wire.NextOffset(message, 0); !errors.Is(err, wire.ErrOldFormat) {
		t.Errorf("NextOffset: got %v", err)
	}
}

func TestReadingManyBatchesAllocatesNothing(t *testing.T) {
	var batches []byte
	for offset := range int64(5000) {
		batches = append(batches, batchOf(t, []wire.Record{{Offset: offset, Headers: varied[2].Headers}}, nil)...)
	}
	var r wire.RecordReader
	read := 0
	allocations := testing.AllocsPerRun(2, func() {
		for r.Reset(batches, 0, nil); r.Next(); {
			read++
		}
	})
	if allocations != 0 || read == 0 || r.Position() != 5000 {
		t.Errorf("%v allocations, to reach offset %d", allocations, r.Position())
	}
}
