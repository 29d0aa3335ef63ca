package avro

import (
	"encoding/binary"
	"math"
	"math/bits"
	"unicode/utf8"
)

// A checker reads a payload as a [decoder] does, and builds nothing.
type checker struct {
	decoder
	// unusual is set by whatever the library would read otherwise than the codec:
	// text that is not UTF-8, a padded int, or a block that is not the size it claims.
	unusual bool
}

func (c *checker) skip(n *node) {
	start := c.pos
	switch n.kind {
	case kindString, kindBytes:
		if size := c.number(); size < 0 || math.IsNaN(size) {
			c.fail(errLength)
		} else if b, _ := c.take(size); n.kind == kindString && !utf8.Valid(b) {
			c.unusual = true
		}
	case kindLong:
		if _, ok := c.exactVarint(); !ok {
			c.long()
		}
	case kindInt:
		c.int()
		c.noteInt(start)
	case kindEnum:
		c.enum(n)
		c.noteInt(start)
	case kindUnion:
		if branch := c.branch(n); branch != nil {
			c.noteInt(start)
			c.skip(branch)
		}
	case kindBoolean:
		c.boolean()
	case kindFloat:
		c.take(4)
	case kindDouble:
		c.take(8)
	case kindFixed:
		c.take(float64(n.size))
	case kindRecord, kindArray, kindMap:
		if c.fail(c.budget.Enter()); c.err == nil {
			c.skipParts(n)
		}
		c.budget.Leave()
	default:
	}
}

func (c *checker) noteInt(start int) {
	if c.pos-start > binary.MaxVarintLen32 {
		c.unusual = true
	}
}

var mapKey = node{kind: kindString}

func (c *checker) skipParts(n *node) {
	if n.kind == kindRecord {
		c.fail(c.budget.Spend(len(n.fields)))
		for i := 0; i < len(n.fields) && c.err == nil; i++ {
			if size := plainSize(n.fields[i].node.kind, c.buf[c.pos:]); size > 0 {
				c.pos += size
			} else {
				c.skip(n.fields[i].node)
			}
		}
		return
	}
	takesSpace := n.kind == kindMap || n.element.takesSpace()
	for count := c.block(takesSpace); count > 0; count = c.block(takesSpace) {
		start, claimed := c.pos, c.blockSize
		for ; count > 0 && c.err == nil; count-- {
			if n.kind == kindMap {
				c.skip(&mapKey)
			}
			c.skip(n.element)
		}
		if !math.IsNaN(claimed) && claimed != float64(c.pos-start) {
			c.unusual = true
		}
	}
}

// plainSize returns the size of a field that is valid at a glance, as most are, or 0.
func plainSize(k kind, rest []byte) int {
	if len(rest) < 8 {
		return 0
	}
	const highs = 0x8080808080808080
	word := binary.LittleEndian.Uint64(rest)
	varintSize := bits.TrailingZeros64(^word&highs)/8 + 1
	switch length := int(rest[0] >> 1); {
	case k == kindString && rest[0]&0x81 == 0 && length < len(rest) && utf8.Valid(rest[1:1+length]):
		return 1 + length
	case k == kindLong && varintSize <= 8, k == kindInt && varintSize <= 4:
		return varintSize
	case k == kindDouble:
		return 8
	case k == kindBoolean && rest[0] <= 1:
		return 1
	}
	return 0
}
