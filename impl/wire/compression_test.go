package wire_test

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/snappy/xerial"

	"github.com/kafkaparity/kafkaparity/impl/wire"
)

func compress(tb testing.TB, codec wire.Compression, plain []byte) []byte {
	tb.Helper()
	packed, err := codec.Compress(nil, plain)
	check(tb, err)
	return packed
}

func TestCodecsAppend(t *testing.T) {
	for _, codec := range codecs {
		for _, plain := range []string{"", "x", strings.Repeat("several blocks ", 20_000)} {
			packed, err := codec.Compress([]byte("1"), []byte(plain))
			check(t, err)
			if got, err := codec.Decompress([]byte("2"), packed[1:]); packed[0] != '1' || string(got) != "2"+plain || err != nil {
				t.Errorf("%v, %d bytes: got %d, %v", codec, len(plain), len(got), err)
			}
		}
		if parsed, err := wire.ParseCompression(strings.ToUpper(codec.String())); parsed != codec || err != nil {
			t.Errorf("%v parses as %v, %v", codec, parsed, err)
		}
	}
}

func TestSnappyAsJavaFramesIt(t *testing.T) {
	plain := bytes.Repeat([]byte("several blocks "), 10_000)
	framed := xerial.Encode(nil, plain)
	if got, err := wire.Snappy.Decompress(nil, framed); !bytes.Equal(got, plain) || err != nil {
		t.Errorf("got %d bytes, %v", len(got), err)
	}
	if got, err := wire.Snappy.Decompress(nil, framed[:16]); len(got) > 0 || err != nil {
		t.Errorf("a header alone, as Java writes an empty stream: got %d bytes, %v", len(got), err)
	}
	for _, bad := range [][]byte{framed[:12], framed[:len(framed)-1], append(framed, 0)} {
		if _, err := wire.Snappy.Decompress(nil, bad); !errors.Is(err, wire.ErrMalformed) {
			t.Errorf("%d bytes of %d: got %v", len(bad), len(framed), err)
		}
	}
}

func TestACutOffStreamIsAnError(t *testing.T) {
	for _, codec := range codecs[1:] {
		packed := compress(t, codec, bytes.Repeat([]byte("some text "), 30))
		for n := range packed {
			if got, err := codec.Decompress(nil, packed[:n]); !errors.Is(err, wire.ErrMalformed) {
				t.Errorf("%v, %d bytes of %d: got %d bytes, %v", codec, n, len(packed), len(got), err)
			}
		}
	}
}

func TestDeclaredSizesAllocateNothing(t *testing.T) {
	const zstdLie = "28b52ffd a0 00000008 090000 78" // 128 MiB, in one block of one byte
	for why, test := range map[string]struct {
		codec wire.Compression
		data  []byte
	}{
		"snappy":              {wire.Snappy, unhex(t, "80808040 0078")},
		"xerial":              {wire.Snappy, unhex(t, "82534e4150505900 0000000100000001 00000006 80808040 0078")},
		"zstd":                {wire.Zstd, unhex(t, zstdLie)},
		"zstd's second frame": {wire.Zstd, append(compress(t, wire.Zstd, []byte("x")), unhex(t, zstdLie)...)},
		"an LZ4 block":        {wire.LZ4, unhex(t, "04224d18 604082 00000008 78")},
	} {
		var err error
		size := allocated(func() { _, err = test.codec.Decompress(nil, test.data) })
		if !errors.Is(err, wire.ErrMalformed) || size > 4<<20 {
			t.Errorf("%s: got %v, after allocating %d bytes", why, err, size)
		}
	}
}

func TestTheLimitIsExact(t *testing.T) {
	const most = 1600
	for _, size := range []int{most/16 - 1, most / 16, most/16 + 1, most - 1, most, most + 1} {
		plain := bytes.Repeat([]byte("x"), size)
		type form struct {
			codec  wire.Compression
			packed []byte
		}
		// Two zstd frames of no declared size, each one run of a byte.
		run := func(n int) []byte { return append(unhex(t, "28b52ffd 00 50"), byte(n<<3|3), byte(n>>5), 0, 'x') }
		forms := []form{{wire.Snappy, xerial.Encode(nil, plain)}, {wire.Zstd, run(size)}, {wire.Zstd, slices.Concat(run(size-9), run(9))}}
		for _, codec := range codecs[1:] {
			forms = append(forms, form{codec, compress(t, codec, plain)})
		}
		for i, f := range forms {
			got, err := wire.DecompressUpTo(f.codec, []byte("1"), f.packed, most)
			if size > most && !errors.Is(err, wire.ErrTooLarge) || size <= most && (err != nil || string(got) != "1"+string(plain)) {
				t.Errorf("form %d, %v, of %d bytes: got %d, %v", i, f.codec, size, len(got), err)
			}
		}
	}
}

func TestAWindowPastTheLimitIsFineIfTheBlocksCannotFillIt(t *testing.T) {
	const blocks = wire.MaxInflatedBytes / (128 << 10)
	frame := slices.Concat(unhex(t, "28b52ffd 00 98"), bytes.Repeat(unhex(t, "1c0000 087800"), blocks-1), unhex(t, "1d0000 087800"))
	if got, err := wire.Zstd.Decompress(nil, frame); len(got) != blocks || err != nil {
		t.Errorf("compressed blocks: got %d bytes, %v", len(got), err)
	}
	if got, err := wire.DecompressUpTo(wire.Zstd, nil, unhex(t, "28b52ffd 00 98 830000 78"), 16); len(got) != 16 || err != nil {
		t.Errorf("a run: got %d bytes, %v", len(got), err)
	}
}

func TestNoBlockIsDenserThanSnappyAllows(t *testing.T) {
	for block, want := range map[string]error{"c801 0078 0101 1500bb": nil, "dc01 0078 0101 1500cf": wire.ErrMalformed} {
		if _, err := wire.Snappy.Decompress(nil, unhex(t, block)); !errors.Is(err, want) {
			t.Errorf("%s: got %v", block, err)
		}
	}
}

func TestCodecNames(t *testing.T) {
	if got := fmt.Sprint(wire.None-1, wire.None, wire.Zstd, wire.Zstd+1); got != "compression -1 none zstd compression 5" {
		t.Errorf("got %s", got)
	}
}

func TestABombIsRefused(t *testing.T) {
	bomb := slices.Concat(unhex(t, "28b52ffd a0 00000210"), bytes.Repeat(unhex(t, "020010 78"), 2048), unhex(t, "030010 78"))
	if _, err := wire.Zstd.Decompress(nil, bomb); !errors.Is(err, wire.ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

func TestAStreamOfNoDeclaredSize(t *testing.T) {
	plain := bytes.Repeat([]byte("0123456789abcdef"), 1<<20+1)
	for _, codec := range []wire.Compression{wire.Gzip, wire.LZ4} {
		if got, err := codec.Decompress([]byte("1"), compress(t, codec, plain)); err != nil || got[0] != '1' || !bytes.Equal(got[1:], plain) {
			t.Errorf("%v: got %d bytes, %v", codec, len(got), err)
		}
	}
	for codec, bomb := range map[wire.Compression][]byte{
		wire.Gzip: bytes.Repeat(compress(t, wire.Gzip, plain), 64),
		wire.Zstd: slices.Concat(unhex(t, "28b52ffd 00 50"), bytes.Repeat(unhex(t, "020010 78"), 4096), unhex(t, "030010 78")),
	} {
		var err error
		if size := allocated(func() { _, err = codec.Decompress(nil, bomb) }); !errors.Is(err, wire.ErrTooLarge) || size >= wire.MaxInflatedBytes {
			t.Errorf("%v: got %v, after allocating %d bytes", codec, err, size)
		}
	}
}

func TestZstdFramesShareAWindow(t *testing.T) {
	const window, frames, blocks = 16 << 20, 20, 2050
	frame := slices.Concat(unhex(t, "28b52ffd 00 70"), bytes.Repeat(unhex(t, "1c0000 087800"), blocks-1), unhex(t, "1d0000 087800"))
	var got []byte
	var err error
	if size := allocated(func() { got, err = wire.Zstd.Decompress(nil, bytes.Repeat(frame, frames)) }); err != nil || len(got) != frames*blocks || size > 2*window {
		t.Errorf("got %d bytes, %v, after allocating %d", len(got), err, size)
	}
}
