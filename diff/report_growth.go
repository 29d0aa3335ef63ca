package diff

import (
	"encoding/binary"
	"maps"
	"slices"
	"time"
)

// A Point is how many behaviours a campaign had met after so long.
type Point struct {
	Seconds    float64 `json:"seconds"`
	Behaviours int     `json:"behaviours"`
}

// sightingBytes holds a behaviour, and the millisecond at which it was first met.
const sightingBytes = 8 + 4

// SetGrowth records when each behaviour was first met.
func (f *FuzzTotals) SetGrowth(firstMet map[uint64]time.Duration) {
	const points = 100
	f.Behaviours, f.FirstMet, f.Growth = len(firstMet), nil, nil
	for _, behaviour := range slices.Sorted(maps.Keys(firstMet)) {
		f.FirstMet = binary.BigEndian.AppendUint64(f.FirstMet, behaviour)
		f.FirstMet = binary.BigEndian.AppendUint32(f.FirstMet, uint32(firstMet[behaviour].Milliseconds()))
	}
	times, whole := slices.Sorted(maps.Values(firstMet)), time.Duration(f.Seconds*float64(time.Second))
	for i := range points + 1 {
		after := (whole * time.Duration(i) / points).Round(time.Millisecond)
		met, _ := slices.BinarySearch(times, after)
		f.Growth = append(f.Growth, Point{after.Seconds(), met})
	}
	f.Growth[points].Behaviours = len(times)
}

// addFirstMet adds f's behaviours to firstMet, keeping the earlier time of each.
func (f *FuzzTotals) addFirstMet(firstMet map[uint64]time.Duration) {
	for sighting := range slices.Chunk(f.FirstMet, sightingBytes) {
		behaviour, after := binary.BigEndian.Uint64(sighting), time.Duration(binary.BigEndian.Uint32(sighting[8:]))*time.Millisecond
		if known, ok := firstMet[behaviour]; !ok || after < known {
			firstMet[behaviour] = after
		}
	}
}
