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

// addRecords tells records apart by the configuration and by all that an
// oracle saw of them, so two that read alike count once.
func (d *distinct) addRecords(v Verdict) {
	if len(v.Subject.Steps) < 2 {
		return
	}
	c := v.Case
	config := maphash.Comparable(distinctSeed, [...]string{c.Key.Type, c.Key.Schema, c.Value.Type, c.Value.Schema})
	records := map[string]uint64{}
	oracle := v.Reference
	if oracle.Steps == nil && oracle.Death == "" {
		oracle = v.Judge
	}
	for _, step := range oracle.Steps {
		if record, read := splitAt(step.At); record != "" {
			seen := struct {
				config, before uint64
				read, result   string
			}{config, records[record], read, string(step.Value)}
			if step.Error != nil {
				seen.result = string(step.Error.Message)
			}
			records[record] = maphash.Comparable(distinctSeed, seen)
		}
	}
	for _, hash := range records {
		d.add(hash)
	}
}
