package shrink

import (
	"iter"
	"slices"

	"github.com/kafkaparity/kafkaparity/diff"
)

// simplerProbe offers a probe's bytes with a range cut out, and then with one zeroed.
func simplerProbe(c *diff.Case) iter.Seq[*diff.Case] {
	return func(yield func(*diff.Case) bool) {
		old := c.Probe.Bytes
		offer := func(simpler []byte) bool {
			probe := *c.Probe
			probe.Bytes = simpler
			return yield(edit(c, func(c *diff.Case) { c.Probe = &probe }))
		}
		for from, to := range gaps(len(old)) {
			if !offer(without(old, from, to)) {
				return
			}
		}
		for from, to := range gaps(len(old)) {
			if !offer(slices.Concat(old[:from], make([]byte, to-from), old[to:])) {
				return
			}
		}
	}
}
