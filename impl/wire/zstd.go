package wire

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/klauspost/compress/zstd"
)

var (
	zstdEncoder = sync.OnceValue(func() *zstd.Encoder {
		e, err := zstd.NewWriter(nil, zstd.WithEncoderCRC(false), zstd.WithZeroFrames(true), zstd.WithWindowSize(1<<20))
		must(err)
		return e
	})
	zstdDecoder = sync.OnceValue(func() *zstd.Decoder {
		d, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(0))
		must(err)
		return d
	})
)

// inflateZstd goes frame by frame, because the library allocates whatever size
// a frame declares, and applies its limit to each frame alone.
func inflateZstd(dst, src []byte, most int) ([]byte, error) {
	var streaming *zstd.Decoder
	for start := len(dst); len(src) > 0; {
		size, declared, capacity, err := measureZstdFrame(src)
		if err != nil {
			return nil, err
		}
		if declared > uint64(most-(len(dst)-start)) {
			return nil, ErrTooLarge
		}
		if capacity > uint64(most) {
			if streaming == nil {
				streaming = newZstdStream()
			}
			dst, err = readAll(dst, streaming, int64(most), func() error { return streaming.Reset(bytes.NewReader(src[:size])) })
		} else {
			const slack = 16 // lets the library copy in whole words
			dst, err = zstdDecoder().DecodeAll(src[:size], slices.Grow(dst, int(declared)+slack))
		}
		if errors.Is(err, zstd.ErrDecoderSizeExceeded) || len(dst)-start > most {
			return nil, ErrTooLarge
		}
		if err != nil {
			return nil, err
		}
		src = src[size:]
	}
	return dst, nil
}

// newZstdStream is only for frames that have blocks enough to pass the limit, since it
// allocates a frame's whole window, and refuses one that is over the limit though it is never filled.
func newZstdStream() *zstd.Decoder {
	d, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(MaxInflatedBytes))
	must(err)
	return d // with no goroutine, it needs no closing
}

// measureZstdFrame returns the size of the frame that starts src, the size that it
// declares for its content (or 0), and the most that its blocks could hold, which is no less.
func measureZstdFrame(src []byte) (size int64, declared, capacity uint64, err error) {
	const runLengthBlock, compressedBlock, maxBlockContent = 1, 2, 128 << 10
	var header zstd.Header
	if err := header.Decode(src); err != nil {
		return 0, 0, 0, err
	}
	size = int64(header.HeaderSize) + int64(header.SkippableSize)
	for last := header.Skippable; !last; {
		if size+3 > int64(len(src)) {
			return 0, 0, 0, io.ErrUnexpectedEOF
		}
		block := int64(src[size]) | int64(src[size+1])<<8 | int64(src[size+2])<<16
		stored, content := block>>3, block>>3
		switch block >> 1 & 0b11 {
		case runLengthBlock:
			stored = 1
		case compressedBlock:
			content = maxBlockContent
		}
		last, size, capacity = block&1 != 0, size+3+stored, capacity+uint64(min(content, maxBlockContent))
	}
	if header.HasCheckSum {
		size += 4
	}
	if size > int64(len(src)) {
		return 0, 0, 0, io.ErrUnexpectedEOF
	}
	if header.FrameContentSize > capacity {
		return 0, 0, 0, fmt.Errorf("a frame of %d bytes cannot hold the %d that it declares", size, header.FrameContentSize)
	}
	return size, header.FrameContentSize, capacity, nil
}
