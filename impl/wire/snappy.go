package wire

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"slices"

	"github.com/klauspost/compress/snappy"
)

const (
	xerialMagic      = "\x82SNAPPY\x00"
	xerialHeaderSize = len(xerialMagic) + 8 // two version numbers follow

	// The densest element of a snappy block copies 64 bytes and takes 3.
	// The library also reads those of S2, which are denser and which Kafka does not.
	maxSnappyRatio = 22
)

// inflateSnappy reads one raw block, or the sized blocks that Java's xerial
// library frames. The library's own reader of those trusts each declared size.
func inflateSnappy(dst, src []byte, most int) ([]byte, error) {
	limit := len(dst) + most
	if !bytes.HasPrefix(src, []byte(xerialMagic)) {
		return inflateSnappyBlock(dst, src, limit)
	}
	for len(src) > 0 {
		if len(src) >= xerialHeaderSize && bytes.HasPrefix(src, []byte(xerialMagic)) {
			src = src[xerialHeaderSize:]
			continue
		}
		if len(src) < 4 || int64(binary.BigEndian.Uint32(src)) > int64(len(src)-4) {
			return nil, io.ErrUnexpectedEOF
		}
		end := 4 + int(binary.BigEndian.Uint32(src))
		var err error
		if dst, err = inflateSnappyBlock(dst, src[4:end], limit); err != nil {
			return nil, err
		}
		src = src[end:]
	}
	return dst, nil
}

func inflateSnappyBlock(dst, block []byte, limit int) ([]byte, error) {
	size, err := snappy.DecodedLen(block)
	switch {
	case err != nil:
		return nil, err
	case size/maxSnappyRatio > len(block):
		return nil, fmt.Errorf("a block of %d bytes cannot hold the %d that it declares", len(block), size)
	case size > limit-len(dst):
		return nil, ErrTooLarge
	}
	start := len(dst)
	dst = slices.Grow(dst, size)[:start+size]
	_, err = snappy.Decode(dst[start:], block)
	return dst, err
}
