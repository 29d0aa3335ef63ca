package wire_test

import (
	"bytes"
	"testing"

	"github.com/kafkaparity/kafkaparity/impl/wire"
)

// These hold hostile bytes to a bound on memory. The targets in fuzz/native compare with franz-go.

func FuzzResponses(f *testing.F) {
	apis := wire.APIs()
	for i, api := range apis {
		for version := api.Min; version <= api.Max; version++ {
			body, err := wire.Append(nil, api.NewResponse(), version)
			check(f, err)
			f.Add(uint8(i), uint8(version-api.Min), body)
		}
	}
	f.Fuzz(func(t *testing.T, which, offset uint8, body []byte) {
		api := apis[int(which)%len(apis)]
		response, version := api.NewResponse(), api.Min+int16(offset)%(api.Max-api.Min+1)
		var err error
		if size := allocated(func() { err = wire.Decode(body, response, version) }); size > 1<<20+1000*len(body) {
			t.Fatalf("%d bytes allocated %d", len(body), size)
		}
		if err == nil {
			_, err = wire.Append(nil, response, version)
			check(t, err)
		}
	})
}

func FuzzDecompress(f *testing.F) {
	for i, codec := range codecs[1:] {
		f.Add(uint8(i), compress(f, codec, bytes.Repeat([]byte("some text "), 30)))
	}
	f.Fuzz(func(t *testing.T, which uint8, data []byte) {
		// LZ4 takes two buffers of its largest block. No codec yields more than 128 KiB for 4 bytes, and buffers double.
		const fixed, perByte = 12 << 20, 4 * 32 << 10
		codec := codecs[1:][int(which)%len(codecs[1:])]
		var plain []byte
		var err error
		if size := allocated(func() { plain, err = codec.Decompress(nil, data) }); size > fixed+perByte*len(data) {
			t.Fatalf("%v: %d bytes allocated %d", codec, len(data), size)
		}
		if err != nil {
			plain = data
		}
		if again, err := codec.Decompress(nil, compress(t, codec, plain)); err != nil || !bytes.Equal(again, plain) {
			t.Errorf("%v: %d bytes came back as %d, %v", codec, len(plain), len(again), err)
		}
	})
}
