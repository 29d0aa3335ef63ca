package fuzz

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"github.com/cespare/xxhash/v2"
	"golang.org/x/sync/errgroup"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz/gen"
)

// A Campaign is one search.
type Campaign struct {
	Seed uint64
	// It ends after Time, or after Cases over all shards. Zero is no bound.
	Time  time.Duration
	Cases int
	// It runs the lanes that are Shard mod Shards.
	Shard, Shards int
	Suites        []diff.Suite
	// Apart has the generators of those Suites that stand apart.
	Apart map[diff.Suite]Generator
	// FailFast ends it at the first finding.
	FailFast bool
	// Inputs are kept from earlier campaigns.
	Inputs []*diff.Case
	// Blind uses no generator, and only changes random bytes of the Inputs.
	Blind bool

	// Pipeline may cut corners for speed: Triage has the last word.
	Pipeline *diff.Pipeline
	Triage   *Triage
	// Tally counts the cases and records.
	Tally *diff.Tally
	// Progress, if set, hears of the totals so far, one call at a time.
	Progress func(diff.FuzzTotals)

	loaded  map[diff.Suite][]*diff.Case
	started time.Time

	mu             sync.Mutex
	ran            int
	digest         uint64
	comparedBefore int
	// smallest has the smallest input for each behaviour, over all lanes.
	smallest map[behaviour]*diff.Case
	firstMet map[uint64]time.Duration
}

// A Generator makes the cases of a suite that stands apart. Where they are cheap
// it makes many in one draw, which counts as one of a campaign's Cases, so that
// the suite gets its share of the time.
type Generator struct {
	New func(*gen.Source) []*diff.Case
	// Mutate, if set, varies a kept input. Blind, if set, does so knowing nothing of its structure.
	Mutate, Blind func(*gen.Source, *diff.Case) []*diff.Case
}

func (c *Campaign) generator(suite diff.Suite) Generator {
	if suite.Apart() {
		return c.Apart[suite]
	}
	return Generator{
		New:    func(s *gen.Source) []*diff.Case { return gen.Draw(s, suite) },
		Mutate: func(s *gen.Source, kept *diff.Case) []*diff.Case { return []*diff.Case{gen.Mutate(s, kept)} },
		Blind:  func(s *gen.Source, kept *diff.Case) []*diff.Case { return []*diff.Case{gen.Blind(s, kept)} },
	}
}

// Run runs the campaign, and returns its totals and the inputs worth keeping.
// Both are good even with an error.
func (c *Campaign) Run(ctx context.Context) (diff.FuzzTotals, []*diff.Case, error) {
	c.Suites = slices.DeleteFunc(slices.Clone(c.Suites), func(suite diff.Suite) bool {
		g := c.generator(suite)
		return g.New == nil || c.Blind && g.Blind == nil
	})
	if len(c.Suites) == 0 {
		return diff.FuzzTotals{}, nil, errors.New("none of those suites can be fuzzed")
	}
	c.started, c.comparedBefore = time.Now(), c.Tally.Compared()
	c.loaded, c.smallest = map[diff.Suite][]*diff.Case{}, map[behaviour]*diff.Case{}
	c.firstMet = map[uint64]time.Duration{}
	for _, input := range c.Inputs {
		c.loaded[input.Suite] = append(c.loaded[input.Suite], input)
	}
	// Nearly all that is allocated dies with its batch, so collecting often only costs time.
	defer debug.SetGCPercent(debug.SetGCPercent(500))
	ready := make(chan *lane, Lanes)
	for i := c.Shard; i < Lanes; i += c.Shards {
		ready <- &lane{campaign: c, next: uint64(i), seen: map[behaviour]bool{}, kept: map[diff.Suite][]*diff.Case{}}
	}
	// More batches are under way than there are cores, so that neither side waits for the other.
	group, groupCtx := errgroup.WithContext(ctx)
	for range min(3*runtime.GOMAXPROCS(0), len(ready)) {
		group.Go(func() error { return c.work(groupCtx, ready) })
	}
	err := group.Wait()
	totals, kept := c.totals(), c.kept()
	totals.Kept = len(kept)
	totals.SetGrowth(c.firstMet)
	return totals, kept, err
}

func (c *Campaign) work(ctx context.Context, ready chan *lane) error {
	const batch = 4
	for (c.Time == 0 || time.Since(c.started) < c.Time) && (!c.FailFast || c.Triage.Len() == 0) {
		var l *lane
		select {
		case l = <-ready:
		default:
			return nil // the lanes that are left are in other hands
		}
		cases, draws := l.generate(batch)
		if draws == 0 {
			continue
		}
		verdicts, err := c.Pipeline.Run(ctx, cases)
		if err != nil {
			return err
		}
		for _, v := range verdicts {
			l.learn(v, c.note)
			c.count(v)
			if err := c.Triage.Examine(ctx, v, time.Since(c.started)); err != nil {
				return err
			}
		}
		c.advance(draws)
		ready <- l
	}
	return nil
}

func (c *Campaign) note(b behaviour, input *diff.Case) {
	c.mu.Lock()
	defer c.mu.Unlock()
	known := c.smallest[b]
	if known == nil {
		c.firstMet[uint64(b)] = time.Since(c.started)
	}
	if known == nil || input.Size() < known.Size() {
		c.smallest[b] = input
	}
}

func (c *Campaign) count(v diff.Verdict) {
	var hash xxhash.Digest
	hash.Reset()
	_, _ = hash.WriteString(v.Case.Value.Schema) // it never fails
	_, _ = hash.WriteString(v.Case.Input())
	c.mu.Lock()
	defer c.mu.Unlock()
	c.Tally.Count(v)
	// A sum does not depend on order, and those of shards add up to the whole's.
	c.digest += hash.Sum64()
}

func (c *Campaign) advance(draws int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ran += draws; c.Progress != nil {
		c.Progress(c.totals())
	}
}

func (c *Campaign) totals() diff.FuzzTotals {
	return diff.FuzzTotals{
		Seed: c.Seed, Shard: fmt.Sprintf("%d/%d", c.Shard+1, c.Shards), Cases: c.ran,
		Compared: c.Tally.Compared() - c.comparedBefore, Seconds: time.Since(c.started).Round(time.Millisecond).Seconds(),
		Digest: fmt.Sprintf("%x", binary.BigEndian.AppendUint64(nil, c.digest)), Behaviours: len(c.smallest), Loaded: len(c.Inputs),
	}
}

func (c *Campaign) kept() (inputs []*diff.Case) {
	for b, input := range c.smallest {
		named := *input
		named.Name, named.Encoded = fmt.Sprintf("%016x", uint64(b)), nil
		inputs = append(inputs, &named)
	}
	return inputs
}
