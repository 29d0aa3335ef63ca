package franz

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
)

// Places in a record batch, and bits of its attributes.
const (
	lengthEnd = 12
	magicAt   = 16
	crcEnd    = 21
	// HeaderSize is that of a batch with no records. Its last four bytes count them.
	HeaderSize = 61

	codecBits        = 0b000111
	logAppendTimeBit = 0b001000
	transactionalBit = 0b010000
	controlBit       = 0b100000
)

// Seal returns a copy of one batch with the length and CRC that its bytes call for.
func Seal(batch []byte) []byte {
	sealed := bytes.Clone(batch)
	if len(sealed) >= crcEnd {
		binary.BigEndian.PutUint32(sealed[lengthEnd-4:], uint32(len(sealed)-lengthEnd))
		binary.BigEndian.PutUint32(sealed[crcEnd-4:], crc32.Checksum(sealed[crcEnd:], crc32.MakeTable(crc32.Castagnoli)))
	}
	return sealed
}

func isSealed(batch []byte) bool { return bytes.Equal(Seal(batch), batch) }

// Split parts batches by their lengths. rest is a batch that is cut off, or whose length is negative.
func Split(batches []byte) (whole [][]byte, rest []byte) {
	for len(batches) >= lengthEnd {
		size := lengthEnd + int(int32(binary.BigEndian.Uint32(batches[lengthEnd-4:])))
		if size < lengthEnd || size > len(batches) {
			break
		}
		whole, batches = append(whole, batches[:size]), batches[size:]
	}
	return whole, batches
}
