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
	for _, name := range sortedNames(o) {
		dst = append(append(diff.AppendName(dst, name), o[name]...), ',')
	}
	return diff.Close(dst, '}')
}

func sortedNames[V any](members map[string]V) []string {
	names := slices.AppendSeq(make([]string, 0, len(members)), maps.Keys(members))
	slices.Sort(names)
	return names
}
