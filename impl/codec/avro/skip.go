package avro

import (
	"errors"
	"math"
)

// skip checks a value as [decoder.value] does, and builds nothing.
func (d *decoder) skip(n *node) {
	switch n.kind {
	case kindString, kindBytes:
		if size := d.number(); size >= 0 {
			d.take(size)
		} else {
			d.fail(errLength)
		}
	case kindLong:
		if _, ok := d.exactVarint(); !ok {
			d.long()
		}
	case kindInt:
		d.int()
	case kindBoolean:
		d.boolean()
	case kindNull:
	case kindDouble:
		d.take(8)
	case kindFixed:
		d.take(float64(n.size))
	case kindUnion:
		if branch := d.branch(n); branch != nil {
			d.skip(branch)
		}
	case kindRecord, kindArray, kindMap:
		if d.fail(d.budget.Enter()); d.err == nil {
			d.skipParts(n)
		}
		d.budget.Leave()
	default:
		d.value(n)
	}
}

func (d *decoder) skipParts(n *node) {
	if n.kind == kindRecord {
		d.fail(d.budget.Spend(len(n.fields)))
		for i := 0; i < len(n.fields) && d.err == nil; i++ {
			d.skip(n.fields[i].node)
		}
		return
	}
	takesSpace := n.kind == kindMap || n.element.takesSpace()
	for count := d.block(takesSpace); count > 0; count = d.block(takesSpace) {
		start, claimed := d.pos, d.blockSize
		for ; count > 0 && d.err == nil; count-- {
			if n.kind == kindMap {
				d.skip(&mapKey)
			}
			d.skip(n.element)
		}
		// Whoever skips the block by its size would misread all that follows.
		if !math.IsNaN(claimed) && claimed != float64(d.pos-start) {
			d.fail(errors.New("a block's size does not match its items"))
		}
	}
}

var mapKey = node{kind: kindString}
