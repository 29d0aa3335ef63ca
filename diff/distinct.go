package diff

import (
	"encoding/binary"
	"maps"
	"math"
	"math/bits"
	"slices"

	"github.com/cespare/xxhash/v2"
)

// distinct counts distinct hashes in bounded memory. It is exact up to
// distinctKept of them, and from there on counts a sample, to within about 0.3%.
type distinct struct {
	kept map[uint64]struct{}
	// level is how many trailing zeros a hash needs to be in the sample.
	level int
}

const (
	distinctKept = 1 << 18
	sampleKept   = 1 << 11
)

func (d *distinct) add(hash uint64) {
	if d.kept == nil {
		d.kept = map[uint64]struct{}{}
	}
	if bits.TrailingZeros64(hash) >= d.level {
		d.kept[hash] = struct{}{}
	}
	d.thin(distinctKept)
}

func (d *distinct) thin(most int) {
	for len(d.kept) > most {
		d.level++
		maps.DeleteFunc(d.kept, func(hash uint64, _ struct{}) bool { return bits.TrailingZeros64(hash) < d.level })
	}
}

func (d *distinct) count() int { return len(d.kept) << d.level }

// A Sample holds the hashes of some of a run's records, so that merging can tell
// how many of them another run compared too.
type Sample struct {
	// Hashes are 8 bytes each: all of those with Level trailing zeros.
	Level  int    `json:"level"`
	Hashes []byte `json:"hashes"`
}

func (d *distinct) sample() *Sample {
	few := distinct{maps.Clone(d.kept), d.level}
	few.thin(sampleKept)
	s := &Sample{Level: few.level}
	for _, hash := range slices.Sorted(maps.Keys(few.kept)) {
		s.Hashes = binary.BigEndian.AppendUint64(s.Hashes, hash)
	}
	return s
}

// comparedOnce adds up the reports' records, less the share that their samples show to be repeats.
func comparedOnce(reports []*Report) (int, *Sample) {
	union := distinct{kept: map[uint64]struct{}{}}
	for _, r := range reports {
		if r.Sample != nil {
			union.level = max(union.level, r.Sample.Level)
		}
	}
	var sampled, unsampled, drawn int
	for _, r := range reports {
		if r.Sample == nil {
			unsampled += r.Compared
			continue
		}
		sampled += r.Compared
		for word := range slices.Chunk(r.Sample.Hashes, 8) {
			if hash := binary.BigEndian.Uint64(word); bits.TrailingZeros64(hash) >= union.level {
				union.kept[hash], drawn = struct{}{}, drawn+1
			}
		}
	}
	if drawn == 0 {
		return unsampled + sampled, nil
	}
	return unsampled + int(math.Round(float64(sampled)*float64(len(union.kept))/float64(drawn))), union.sample()
}

// hashOf is the same in every process, so that runs can be merged.
func hashOf(seed uint64, texts ...string) uint64 {
	var h xxhash.Digest
	for _, text := range texts {
		h.ResetWithSeed(seed)
		_, _ = h.WriteString(text) // it never fails
		seed = h.Sum64()
	}
	return seed
}

// addRecords tells records apart by the configuration, their payloads and all that an oracle saw of them.
// A probe counts as one.
func (d *distinct) addRecords(v Verdict) {
	oracle, c := v.Reference, v.Case
	if oracle.Steps == nil && oracle.Death == "" {
		oracle = v.Judge
	}
	if c.Probe != nil {
		if len(oracle.Steps) > 0 {
			d.add(hashOf(0, c.Input()))
		}
		return
	}
	config := hashOf(0, c.Key.Type, c.Key.Schema, c.Value.Type, c.Value.Schema)
	hashes := make([]uint64, len(v.Subject.Payloads))
	for _, step := range oracle.Steps {
		if record, read, ok := ParseAt(step.At); ok && record < len(hashes) {
			if hashes[record] == 0 {
				hashes[record] = hashOf(config, v.Subject.Payloads[record][:]...)
			}
			hashes[record] = hashOf(hashes[record], string(read), string(step.Value))
		}
	}
	for _, hash := range hashes {
		if hash != 0 {
			d.add(hash)
		}
	}
}
