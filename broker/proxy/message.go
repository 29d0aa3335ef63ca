package proxy

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
)

// readMessage returns a Kafka frame or a TLS record, with its header.
func readMessage(r io.Reader, tls bool) ([]byte, error) {
	const largest = 128 << 20
	header := make([]byte, 4, 5)
	if tls {
		header = header[:5]
	}
	if _, err := io.ReadFull(r, header); err != nil {
		return nil, err
	}
	size := binary.BigEndian.Uint32(header)
	if tls {
		size = uint32(binary.BigEndian.Uint16(header[3:]))
	}
	if size > largest {
		return nil, fmt.Errorf("a frame of %d bytes", size)
	}
	message := make([]byte, len(header)+int(size))
	copy(message, header)
	_, err := io.ReadFull(r, message[len(header):])
	return message, err
}

// isData reports whether a frame is a Produce or a Fetch, or the reply to one.
func (l *link) isData(frame []byte, reply bool) (data bool) {
	const fetch = 1
	if reply && len(frame) >= 8 {
		_, data = l.dataIDs.LoadAndDelete([4]byte(frame[4:]))
	} else if data = len(frame) >= 12 && binary.BigEndian.Uint16(frame[4:]) <= fetch; data {
		l.dataIDs.Store([4]byte(frame[8:]), true)
	}
	return data
}

func corrupt(message []byte, at float64, tls, reply bool) {
	part := checked(message, tls, reply)
	bit := int(at * float64(8*len(part)-1))
	part[bit/8] ^= 1 << (bit % 8)
}

// checked returns a part of a message in which its receiver can tell damage.
// Without TLS there is little: nothing guards an offset or an error code.
func checked(message []byte, tls, reply bool) []byte {
	if tls {
		return message
	}
	// A batch is known by its checksum, so that this shares no parser with the client.
	const lengthAt, magicAt, crcAt, coveredAt, headerSize = 8, 16, 17, 21, 61
	castagnoli := crc32.MakeTable(crc32.Castagnoli)
	for b := message; len(b) >= headerSize; b = b[1:] {
		end := lengthAt + 4 + int(binary.BigEndian.Uint32(b[lengthAt:]))
		if b[magicAt] == 2 && end >= headerSize && end <= len(b) && crc32.Checksum(b[coveredAt:end], castagnoli) == binary.BigEndian.Uint32(b[crcAt:]) {
			return b[crcAt:end]
		}
	}
	if reply {
		return message[:min(8, len(message))]
	}
	return nil
}
