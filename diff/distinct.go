package diff

import (
	"hash/maphash"
	"maps"
	"math/bits"
)

// distinct counts distinct hashes in bounded memory. It is exact up to
// distinctKept of them, and from there on counts a sample, to within about 0.3%.
type distinct struct {
	kept map[uint64]struct{}
	// level is how many trailing zeros a hash needs to be in the sample.
	level int
}

const distinctKept = 1 << 18

var distinctSeed = maphash.MakeSeed()

func (d *distinct) add(hash uint64) {
	if d.kept == nil {
		d.kept = map[uint64]struct{}{}
	}
	if bits.TrailingZeros64(hash) >= d.level {
		d.kept[hash] = struct{}{}
	}
	if len(d.kept) > distinctKept {
		d.level++
		maps.DeleteFunc(d.kept, func(hash uint64, _ struct{}) bool { return bits.TrailingZeros64(hash) < d.level })
	}
}

func (d *distinct) count() int { return len(d.kept) << d.level }

// addRecords tells records apart by the configuration, their payloads and all that an oracle saw of them.
// A probe counts as one.
func (d *distinct) addRecords(v Verdict) {
	oracle, c := v.Reference, v.Case
	if oracle.Steps == nil && oracle.Death == "" {
		oracle = v.Judge
	}
	if c.Probe != nil {
		if len(oracle.Steps) > 0 {
			d.add(maphash.String(distinctSeed, c.Input()))
		}
		return
	}
	type sighting struct {
		before uint64
		read   Read
		value  Datum
	}
	config := maphash.Comparable(distinctSeed, [...]string{c.Key.Type, c.Key.Schema, c.Value.Type, c.Value.Schema})
	hashes := make([]uint64, len(v.Subject.Payloads))
	for _, step := range oracle.Steps {
		if record, read, ok := ParseAt(step.At); ok && record < len(hashes) {
			if hashes[record] == 0 {
				hashes[record] = config ^ maphash.Comparable(distinctSeed, v.Subject.Payloads[record])
			}
			hashes[record] = maphash.Comparable(distinctSeed, sighting{hashes[record], read, step.Value})
		}
	}
	for _, hash := range hashes {
		if hash != 0 {
			d.add(hash)
		}
	}
}
