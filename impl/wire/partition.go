package wire

import (
	"encoding/binary"
	"math"
)

// Partition returns where Java's producer puts a key, among a positive number of partitions.
func Partition(key []byte, partitions int32) int32 {
	return (Murmur2(key) & math.MaxInt32) % partitions
}

// Murmur2 is 32-bit MurmurHash2 with Kafka's seed.
func Murmur2(data []byte) int32 {
	const seed, mix = 0x9747b28c, 0x5bd1e995
	h := seed ^ uint32(len(data))
	for ; len(data) >= 4; data = data[4:] {
		k := binary.LittleEndian.Uint32(data) * mix
		h = h*mix ^ (k^k>>24)*mix
	}
	if len(data) > 0 {
		var tail [4]byte
		copy(tail[:], data)
		h = (h ^ binary.LittleEndian.Uint32(tail[:])) * mix
	}
	h = (h ^ h>>13) * mix
	return int32(h ^ h>>15)
}
