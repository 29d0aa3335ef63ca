package value

import (
	"cmp"
	"math"
	"slices"
	"strconv"
)

// A Member is one property of an object.
type Member struct {
	Name  string
	Value Value
}

// Object returns the object that assigning members in turn would build: a
// repeated name keeps its first place and its last value, and names that are
// array indexes come first, ascending. It takes over the slice.
func Object(members ...Member) Value {
	members = mergeRepeats(members)
	for i := range members {
		if arrayIndex(members[i].Name) != notIndex {
			slices.SortStableFunc(members, func(a, b Member) int {
				return cmp.Compare(arrayIndex(a.Name), arrayIndex(b.Name))
			})
			break
		}
	}
	return Record(members...)
}

// Record is [Object] without the checks, for names that are known to be
// distinct and not to be numbers, such as a schema's fields.
func Record(members ...Member) Value { return fromSlice(KindObject, members) }

// Members returns an object's properties in order, and nil for any other kind.
func (v Value) Members() []Member { return toSlice[Member](KindObject, v) }

// Get returns an object's property, or undefined. It searches from the start:
// range over [Value.Members] to read all of a large map.
func (v Value) Get(name string) Value {
	members := v.Members()
	if i := find(members, name); i >= 0 {
		return members[i].Value
	}
	return Value{}
}

func find(members []Member, name string) int {
	for i := range members {
		if members[i].Name == name {
			return i
		}
	}
	return -1
}

func mergeRepeats(members []Member) []Member {
	const worthHashing = 32
	var places map[string]int
	if len(members) > worthHashing {
		places = make(map[string]int, len(members))
	}
	kept := members[:0]
	for i := range members {
		m := &members[i]
		place := -1
		if places == nil {
			place = find(kept, m.Name)
		} else if known, ok := places[m.Name]; ok {
			place = known
		} else {
			places[m.Name] = len(kept)
		}
		switch {
		case place >= 0:
			kept[place].Value = m.Value
		case len(kept) == i:
			kept = members[:i+1] // it is in its place already
		default:
			kept = append(kept, *m)
		}
	}
	return kept
}

// notIndex sorts after every array index, the largest of which is 2^32 - 2.
const notIndex = math.MaxUint32

func arrayIndex(name string) uint64 {
	if name == "" || name[0]-'0' > 9 || len(name) > 10 || name[0] == '0' && name != "0" {
		return notIndex
	}
	index, err := strconv.ParseUint(name, 10, 32)
	if err != nil {
		return notIndex
	}
	return index
}
