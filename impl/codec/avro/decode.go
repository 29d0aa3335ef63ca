package avro

import (
	"fmt"
	"math"
	"slices"

	"github.com/kafkaparity/kafkaparity/impl/internal/js"
	"github.com/kafkaparity/kafkaparity/impl/internal/slab"
	"github.com/kafkaparity/kafkaparity/impl/limit"
	"github.com/kafkaparity/kafkaparity/impl/quirk"
	"github.com/kafkaparity/kafkaparity/impl/value"
)

// A decoder reads one payload.
type decoder struct {
	reader
	budget limit.Budget
	// blockSize is how many bytes the latest block claims, or NaN if it does not say.
	blockSize float64
	lastMap   js.Map
	members   slab.Slab[value.Member]
}

func (d *decoder) whole(root *node) (value.Value, error) {
	v := d.value(root)
	return v, d.end()
}

// end checks that the whole payload was read, and returns the first failure.
func (d *decoder) end() error {
	if d.pos > len(d.buf) {
		d.fail(errTruncated)
	} else if d.pos < len(d.buf) {
		d.fail(errTrailing)
	}
	return d.err
}

func (d *decoder) value(n *node) value.Value {
	switch n.kind {
	case kindNull:
		return value.Null()
	case kindBoolean:
		return value.Bool(d.boolean())
	case kindInt:
		return d.int()
	case kindLong:
		return d.long()
	case kindFloat:
		return d.float(4)
	case kindDouble:
		return d.float(8)
	case kindString:
		return value.String(d.string())
	case kindBytes:
		return d.fixed(d.number())
	case kindFixed:
		return d.fixed(float64(n.size))
	case kindEnum:
		return d.enum(n)
	case kindUnion:
		return d.union(n)
	case kindImpostor:
		d.fail(errImpostor)
		return value.Undefined()
	default:
		return d.nested(n)
	}
}

func (d *decoder) nested(n *node) (v value.Value) {
	if d.fail(d.budget.Enter()); d.err != nil {
		return v
	}
	switch n.kind {
	case kindRecord:
		v = d.record(n)
	case kindArray:
		v = d.array(n.element)
	default:
		v = d.mapOf(n.element)
	}
	d.budget.Leave()
	return v
}

func (d *decoder) enum(n *node) value.Value {
	i := d.number()
	if i >= 0 && i < float64(len(n.symbols)) {
		return n.symbols[int(i)]
	}
	d.fail(fmt.Errorf("invalid %s enum index: %s", n.name, d.showIndex(i)))
	return value.Undefined()
}

func (d *decoder) union(n *node) value.Value {
	if branch := d.branch(n); branch != nil {
		return inBranch(branch, d.value(branch))
	}
	return value.Undefined()
}

func (d *decoder) branch(union *node) *node {
	i := d.number()
	if i >= 0 && i < float64(len(union.branches)) {
		return union.branches[int(i)]
	}
	d.fail(fmt.Errorf("invalid union index: %s", d.showIndex(i)))
	return nil
}

// showIndex withholds a large number: under the wrong schema it is some field's value.
func (d *decoder) showIndex(i float64) string {
	// payload-in-errors: avro-js prints whatever it read.
	if math.Abs(i) >= 1000 && !d.quirks.Has(quirk.PayloadInErrors) {
		return fmt.Sprintf("a large number, before byte %d", d.pos)
	}
	return value.Float(i).String()
}

func inBranch(branch *node, v value.Value) value.Value {
	if branch.kind == kindNull {
		return v
	}
	return value.Record(value.Member{Name: branch.branchName(), Value: v})
}

func (d *decoder) record(n *node) value.Value {
	if d.fail(d.budget.Spend(len(n.fields))); d.err != nil {
		return value.Undefined()
	}
	members := d.members.Take(len(n.fields))
	for i := 0; i < len(members) && d.err == nil; i++ {
		members[i].Name, members[i].Value = n.fields[i].name, d.value(n.fields[i].node)
	}
	d.fail(n.unreadable)
	return value.Record(members...)
}

// block returns how many items the next block of an array or map holds: none
// after the last, or after a failure.
func (d *decoder) block(itemsTakeSpace bool) int {
	count := d.number()
	if d.blockSize = math.NaN(); count < 0 {
		count, d.blockSize = -count, d.number()
	}
	if math.IsNaN(count) {
		return 0
	}
	if itemsTakeSpace && count > float64(len(d.buf)-d.pos) {
		d.malformed(errTruncated)
	}
	n := int(min(count, math.MaxInt32))
	if d.fail(d.budget.Spend(n)); d.err != nil {
		return 0
	}
	return n
}

func (d *decoder) array(element *node) value.Value {
	var items []value.Value
	takesSpace := element.takesSpace()
	for n := d.block(takesSpace); n > 0; n = d.block(takesSpace) {
		items = slices.Grow(items, d.plausible(n))
		for ; n > 0 && d.err == nil; n-- {
			items = append(items, d.value(element))
		}
	}
	return value.Array(items...)
}

func (d *decoder) mapOf(element *node) value.Value {
	m := js.Map{Quirks: d.quirks}
	for n := d.block(true); n > 0; n = d.block(true) {
		m.Entries = slices.Grow(m.Entries, d.plausible(n))
		for ; n > 0 && d.err == nil; n-- {
			name, v := d.string(), d.value(element)
			if element.kind == kindMap {
				m.Inner = &d.lastMap
			}
			d.fail(m.Set(name, v))
		}
	}
	d.lastMap = m
	return m.Object()
}

// plausible keeps a count from the wire from sizing an allocation by itself.
func (d *decoder) plausible(count int) int { return max(min(count, len(d.buf)-d.pos), 0) }
