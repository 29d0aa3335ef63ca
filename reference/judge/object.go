package judge

import (
	"maps"
	"slices"

	"github.com/kafkaparity/kafkaparity/diff"
)

// An object maps names to data. Judges have no opinion on order.
type object map[string][]byte

func (o object) appendTo(dst []byte) []byte {
	dst = append(dst, '{')
	for _, name := range slices.Sorted(maps.Keys(o)) {
		dst = append(append(diff.AppendName(dst, name), o[name]...), ',')
	}
	return diff.Close(dst, '}')
}
