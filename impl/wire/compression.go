package wire

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/snappy"
	"github.com/pierrec/lz4/v4"
)

// A Compression is a codec for the records of a batch.
type Compression int8

// The codecs, numbered as in a batch's attributes.
const (
	None Compression = iota
	Gzip
	Snappy
	LZ4
	Zstd
)

// MaxInflatedBytes bounds what one batch may decompress to.
const MaxInflatedBytes = 256 << 20

// ErrTooLarge reports a batch that decompresses to more than [MaxInflatedBytes].
var ErrTooLarge = errors.New("it inflates to more than the limit of 256 MiB")

var compressionNames = []string{"none", "gzip", "snappy", "lz4", "zstd"}

func (c Compression) String() string {
	if c < None || c > Zstd {
		return fmt.Sprintf("compression %d", int8(c))
	}
	return compressionNames[c]
}

// ParseCompression returns the codec with a name as in Kafka's compression.type, in any letter case.
func ParseCompression(name string) (Compression, error) {
	i := slices.Index(compressionNames, strings.ToLower(name))
	if i < 0 {
		return None, fmt.Errorf("unknown compression %q: use one of %s", name, strings.Join(compressionNames, ", "))
	}
	return Compression(i), nil
}

// Compress appends src, compressed, to dst.
func (c Compression) Compress(dst, src []byte) ([]byte, error) {
	switch c {
	case None:
		return append(dst, src...), nil
	case Gzip:
		return deflate(&gzipWriters, dst, src)
	case Snappy:
		return append(dst, snappy.Encode(nil, src)...), nil
	case LZ4:
		return deflate(&lz4Writers, dst, src)
	case Zstd:
		return zstdEncoder().EncodeAll(src, dst), nil
	}
	return nil, fmt.Errorf("%v is unknown", c)
}

// Decompress appends src, decompressed, to dst. A stream that is cut off is an error.
func (c Compression) Decompress(dst, src []byte) ([]byte, error) {
	return c.decompress(dst, src, MaxInflatedBytes)
}

func (c Compression) decompress(dst, src []byte, most int) ([]byte, error) {
	var err error
	switch {
	case c == None:
		return append(dst, src...), nil
	case len(src) == 0:
		err = io.ErrUnexpectedEOF
	case c == Gzip:
		dst, err = inflateGzip(dst, src, most)
	case c == Snappy:
		dst, err = inflateSnappy(dst, src, most)
	case c == LZ4:
		dst, err = inflateLZ4(dst, src, most)
	case c == Zstd:
		dst, err = inflateZstd(dst, src, most)
	default:
		err = errors.New("no such codec is known")
	}
	switch {
	case err == nil:
		return dst, nil
	case errors.Is(err, ErrTooLarge):
		return nil, fmt.Errorf("%v data: %w", c, err)
	}
	return nil, fmt.Errorf("%w %v data: %w", ErrMalformed, c, err)
}

type streamWriter interface {
	io.WriteCloser
	Reset(io.Writer)
}

var (
	gzipWriters = sync.Pool{New: func() any { return gzip.NewWriter(nil) }}
	gzipReaders = sync.Pool{New: func() any { return new(gzip.Reader) }}
	lz4Readers  = sync.Pool{New: func() any { return lz4.NewReader(nil) }}
	lz4Writers  = sync.Pool{New: func() any {
		// As Java writes it: small blocks, and no checksum under the batch's own.
		w := lz4.NewWriter(nil)
		must(w.Apply(lz4.BlockSizeOption(lz4.Block64Kb), lz4.ChecksumOption(false)))
		return w
	}}
)

// must is for a library's refusal of constant options.
func must(err error) {
	if err != nil {
		panic(err)
	}
}

func deflate(writers *sync.Pool, dst, src []byte) ([]byte, error) {
	w, out := writers.Get().(streamWriter), bytes.NewBuffer(dst)
	defer writers.Put(w)
	w.Reset(out)
	_, err := w.Write(src)
	err = errors.Join(err, w.Close())
	return out.Bytes(), err
}

func inflateGzip(dst, src []byte, most int) ([]byte, error) {
	r := gzipReaders.Get().(*gzip.Reader)
	defer gzipReaders.Put(r)
	return readAll(dst, r, int64(most), func() error { return r.Reset(bytes.NewReader(src)) })
}

func inflateLZ4(dst, src []byte, most int) ([]byte, error) {
	// The library also reads a legacy format, which has no end mark to show that it is whole.
	if !bytes.HasPrefix(src, []byte("\x04\x22\x4d\x18")) {
		return nil, errors.New("it is not an LZ4 frame")
	}
	r := lz4Readers.Get().(*lz4.Reader)
	defer lz4Readers.Put(r)
	return readAll(dst, r, int64(most), func() error {
		r.Reset(bytes.NewReader(src))
		return nil
	})
}

// readAll reads a stream that does not declare its size. An unusually long one is
// measured and then read again, so that refusing it takes little memory beside the codec's window.
func readAll(dst []byte, r io.Reader, most int64, rewind func() error) ([]byte, error) {
	usual := most / 16
	if err := rewind(); err != nil {
		return nil, err
	}
	out := bytes.NewBuffer(dst)
	if n, err := out.ReadFrom(io.LimitReader(r, usual)); n < usual || err != nil {
		return out.Bytes(), err
	}
	rest, err := io.Copy(io.Discard, io.LimitReader(r, most))
	if usual+rest > most {
		return nil, ErrTooLarge
	}
	if err := cmp.Or(err, rewind()); err != nil {
		return nil, err
	}
	start := len(dst)
	dst = append(dst, make([]byte, usual+rest)...)
	_, err = io.ReadFull(r, dst[start:])
	return dst, err
}
