package wire

import (
	"cmp"
	"reflect"
	"slices"
)

// A Tag is a tagged field that a layout does not know. It is kept as read, and written back.
type Tag struct {
	ID   uint32
	Data []byte
}

// A knownTag is a tagged field of a layout. It is written only when set: when it differs from its default.
type knownTag struct {
	id     uint32
	set    bool
	layout func()
}

// tags carries the tagged fields that end every struct of a flexible version.
func (c *codec) tags(unknown *[]Tag, known ...knownTag) {
	switch {
	case !c.flexible:
	case c.reading:
		c.readTags(unknown, known)
	default:
		c.writeTags(*unknown, known)
	}
}

func (c *codec) tag(t *Tag, previous int64) {
	if c.uvarint(&t.ID); int64(t.ID) <= previous {
		c.fail("tag %d is repeated or out of order", t.ID)
	}
	size := uint32(len(t.Data))
	if c.uvarint(&size); int32(size) < 0 {
		c.fail("tag %d has a size of %d", t.ID, size)
		return
	}
	c.raw(&t.Data, int(size))
}

func (c *codec) readTags(unknown *[]Tag, known []knownTag) {
	var count uint32
	c.uvarint(&count)
	for previous := int64(-1); count > 0 && c.err == nil; count-- {
		var t Tag
		c.tag(&t, previous)
		previous = int64(t.ID)
		i := slices.IndexFunc(known, func(k knownTag) bool { return k.id == t.ID })
		if i < 0 {
			*unknown = append(*unknown, t)
			continue
		}
		rest := c.buf
		c.buf = t.Data
		known[i].layout()
		if c.expectEnd(); c.err == nil {
			c.buf = rest
		}
	}
}

func (c *codec) writeTags(unknown []Tag, known []knownTag) {
	all, written := slices.Clone(unknown), c.buf
	for _, k := range known {
		if k.set {
			c.buf = nil
			k.layout()
			all = append(all, Tag{k.id, c.buf})
		}
	}
	c.buf = written
	slices.SortFunc(all, func(a, b Tag) int { return cmp.Compare(a.ID, b.ID) })
	count, previous := uint32(len(all)), int64(-1)
	c.uvarint(&count)
	for i := range all {
		c.tag(&all[i], previous)
		previous = int64(all[i].ID)
	}
}

// isSet reports whether a tagged struct differs from its default.
func isSet[T any](c *codec, v *T) bool {
	return !c.reading && !reflect.DeepEqual(*v, Default[T]())
}
