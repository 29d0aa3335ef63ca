// Package shrink makes a case smaller while it still shows one finding.
//
// It works on the stored case, not on a generator's choices, so it serves a
// mutated input or a native fuzzer's crasher as well as a generated one.
package shrink

import (
	"context"
	"iter"
	"slices"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz/shape"
	"github.com/kafkaparity/kafkaparity/impl/limit"
)

// A Test returns the index of the first candidate that shows the finding, or -1.
type Test func(ctx context.Context, candidates []*diff.Case) (int, error)

// A pass offers simpler cases, the boldest first.
type pass func(c *diff.Case) iter.Seq[*diff.Case]

// Case returns the smallest case that it finds to pass test. If ctx ends, or
// test fails, that is the smallest so far.
func Case(ctx context.Context, c *diff.Case, test Test) *diff.Case {
	s := shrinker{best: c, test: test, tried: map[string]bool{c.Digest(): true}}
	// What the author encoded holds only for the bytes as they were.
	if bare := edit(c, func(c *diff.Case) { c.Encoded = nil }); c.Encoded != nil && s.first(ctx, []*diff.Case{bare}) == 0 {
		s.best = bare
	}
	passes := []pass{fewerRecords}
	switch {
	case s.best.Encoded != nil:
	case c.Probe != nil:
		passes = []pass{simplerProbe}
	default:
		passes = append(passes, fewerSettings, plainBase64, Parts, simplerAvro, simplerEvent, simplerPayloads, simplerSchemas, firstFieldNumber)
	}
	for before := (*diff.Case)(nil); before != s.best; {
		before = s.best
		for _, p := range passes {
			s.run(ctx, p)
		}
	}
	// Last, because the limits keep damaged candidates cheap.
	s.run(ctx, func(c *diff.Case) iter.Seq[*diff.Case] {
		if c.Encoded != nil {
			return slices.Values([]*diff.Case(nil))
		}
		return slices.Values([]*diff.Case{edit(c, func(c *diff.Case) { c.Limits = limit.Limits{} })})
	})
	return s.best
}

type shrinker struct {
	best   *diff.Case
	test   Test
	tried  map[string]bool
	failed bool
}

const (
	batch = 8
	// budget bounds the candidates tried, so that the result does not depend on the machine's speed.
	budget = 6000
)

// run takes a pass's candidates until it has none that works. After a success it
// goes on from the same place, since what came before has just failed.
func (s *shrinker) run(ctx context.Context, p pass) {
	for skip := 0; ; {
		var pending []*diff.Case
		var places []int
		place, found := -1, -1
		for candidate := range p(s.best) {
			if s.failed || len(s.tried) > budget {
				return
			}
			if place++; place < skip || s.tried[candidate.Digest()] {
				continue
			}
			if pending, places = append(pending, candidate), append(places, place); len(pending) == batch {
				if found = s.first(ctx, pending); found >= 0 {
					break
				}
				pending, places = nil, nil
			}
		}
		if found < 0 {
			found = s.first(ctx, pending)
		}
		if found < 0 {
			return
		}
		s.best, skip = pending[found], max(places[found]-batch, 0)
	}
}

func (s *shrinker) first(ctx context.Context, candidates []*diff.Case) int {
	if len(candidates) == 0 || s.failed {
		return -1
	}
	found, err := s.test(ctx, candidates)
	if s.failed = err != nil || ctx.Err() != nil; s.failed {
		return -1
	}
	for i, c := range candidates {
		if s.tried[c.Digest()] = true; i == found {
			break
		}
	}
	return found
}

func edit(c *diff.Case, change func(*diff.Case)) *diff.Case {
	changed := *c
	change(&changed)
	return &changed
}

// gaps yields ranges to remove from n things: all, then halves, and so on down to
// single ones. Of the many small ranges in a long list, it takes some at each end.
func gaps(n int) iter.Seq2[int, int] {
	const atEachEnd = 24
	return func(yield func(from, to int) bool) {
		for size := n; size > 0; size = min((size+1)/2, size-1) {
			step := size
			if n <= atEachEnd {
				step = 1
			}
			for from := 0; from < n && (step > 1 || from+size <= n); from += step {
				if (from/step < atEachEnd || (n-from)/step <= atEachEnd) && !yield(from, min(from+size, n)) {
					return
				}
			}
		}
	}
}

func without[T any](items []T, from, to int) []T { return slices.Concat(items[:from], items[to:]) }

func fewerRecords(c *diff.Case) iter.Seq[*diff.Case] {
	return func(yield func(*diff.Case) bool) {
		records := shape.Records(c.Event)
		visited := slices.DeleteFunc(slices.Clone(c.Order), func(i int) bool { return i < 0 || i >= len(records) })
		for i := 0; i < len(records) && len(c.Order) == 0; i++ {
			visited = append(visited, i)
		}
		if len(visited) > 0 && !yield(shape.Select(c, records, visited...)) {
			return
		}
		for from, to := range gaps(len(visited)) {
			if to-from < len(visited) && !yield(shape.Select(c, records, without(visited, from, to)...)) {
				return
			}
		}
	}
}

func fewerSettings(c *diff.Case) iter.Seq[*diff.Case] {
	changes := []func(*diff.Case){
		func(c *diff.Case) { c.Printed = false },
		func(c *diff.Case) { c.Order = nil },
	}
	reads := c.ReadsOrAll()
	for from, to := range gaps(len(reads)) {
		if to-from < len(reads) {
			changes = append(changes, func(c *diff.Case) { c.Reads = without(reads, from, to) })
		}
	}
	for _, read := range sides {
		changes = append(changes,
			func(c *diff.Case) { *c.Field(read) = diff.Field{} },
			func(c *diff.Case) { c.Field(read).Parser = "" },
			func(c *diff.Case) { c.Field(read).Defaults = false },
			func(c *diff.Case) { c.Field(read).Framing = "" })
	}
	return func(yield func(*diff.Case) bool) {
		for _, change := range changes {
			if !yield(edit(c, change)) {
				return
			}
		}
	}
}

var sides = []diff.Read{diff.ReadValue, diff.ReadKey}
