package value

import (
	"cmp"
	"hash/maphash"
	"math"
	"math/bits"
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

var nameSeed = maphash.MakeSeed()

func mergeRepeats(members []Member) []Member {
	const worthHashing = 12
	// places is a hash table of indexes into kept, plus one. A map would take most of a wide object's time.
	var places []int32
	if len(members) > worthHashing {
		places = make([]int32, 2<<bits.Len(uint(len(members))))
	}
	kept := members[:0]
	for i := range members {
		m := &members[i]
		var place int
		if places == nil {
			place = find(kept, m.Name)
		} else {
			place = findOrAdd(places, kept, m.Name)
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

// findOrAdd is [find] by a hash table, which it tells that a new name will be the next member.
func findOrAdd(places []int32, members []Member, name string) int {
	for slot := maphash.String(nameSeed, name); ; slot++ {
		place := &places[slot&uint64(len(places)-1)]
		if *place == 0 {
			*place = int32(len(members) + 1)
			return -1
		}
		if members[*place-1].Name == name {
			return int(*place - 1)
		}
	}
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
