package fuzz

import (
	"fmt"
	"hash/fnv"
	"math/bits"
	"slices"
	"strings"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz/gen"
	"github.com/kafkaparity/kafkaparity/fuzz/shape"
)

// Lanes is how many independent sequences a campaign's cases fall in, and so the
// most shards that it can have. Case i is in lane i mod Lanes.
//
// A lane learns only from its own results, in order. So the cases depend on the
// seed and the loaded inputs alone, and not on cores, timing or sharding.
const Lanes = 64

const (
	keptPerSuite = 64      // in each lane
	largestKept  = 8 << 10 // bytes
)

type lane struct {
	campaign *Campaign
	next     uint64 // the index of its next case
	seen     map[behaviour]bool
	kept     map[diff.Suite][]*diff.Case
	keeps    int
}

// generate returns the cases of the lane's next draws, up to the campaign's last.
func (l *lane) generate(count int) (cases []*diff.Case, draws int) {
	c := l.campaign
	for ; draws < count && (c.Cases == 0 || l.next < uint64(c.Cases)); l.next += Lanes {
		source := gen.FromSeed(c.Seed, l.next)
		suite := c.Suites[(l.next+l.next/Lanes)%uint64(len(c.Suites))]
		g, kept, loaded := c.generator(suite), l.kept[suite], c.loaded[suite]
		var drawn []*diff.Case
		switch choice := source.Intn(12); {
		case c.Blind && choice < 6 && len(kept) > 0:
			drawn = g.Blind(source, kept[source.Intn(len(kept))])
		case c.Blind:
			drawn = g.Blind(source, loaded[source.Intn(len(loaded))])
		case choice == 0 && len(kept) > 0 && g.Mutate != nil:
			drawn = g.Mutate(source, kept[source.Intn(len(kept))])
		case choice == 1 && len(loaded) > 0 && g.Mutate != nil:
			drawn = g.Mutate(source, loaded[source.Intn(len(loaded))])
		default:
			drawn = g.New(source)
		}
		name := fmt.Sprintf("fuzz/seed-%d/%d", c.Seed, l.next)
		for _, next := range drawn {
			next.Name = name
		}
		cases, draws = append(cases, drawn...), draws+1
	}
	return cases, draws
}

// learn keeps the records of a case on which either side did something new to this lane.
func (l *lane) learn(v diff.Verdict, found func(behaviour, *diff.Case)) {
	const perCase = 2
	var records []diff.Tree
	keeps := 0
	for side, observation := range [...]diff.Observation{v.Subject, v.Reference} {
		for _, step := range observation.Steps {
			b := behaviourOf(v.Case, side, step)
			if l.seen[b] {
				continue
			}
			if keeps++; keeps > perCase {
				return
			}
			l.seen[b] = true
			input := v.Case
			if record, _, ok := diff.ParseAt(step.At); ok && input.Probe == nil {
				if records == nil {
					records = shape.WholeRecords(v.Case.Event)
				}
				if record >= len(records) {
					continue
				}
				input = shape.Select(v.Case, records, record)
			}
			if input.Size() <= largestKept {
				l.keep(input)
				found(b, input)
			}
		}
	}
}

func (l *lane) keep(input *diff.Case) {
	kept := l.kept[input.Suite]
	if l.keeps++; len(kept) < keptPerSuite {
		l.kept[input.Suite] = append(kept, input)
	} else {
		kept[l.keeps%keptPerSuite] = input
	}
}

// A behaviour is a kind of answer: which side read what, and either the error's
// wording or the sorts of thing in the value. There are only so many.
type behaviour uint64

func behaviourOf(c *diff.Case, side int, step diff.Step) behaviour {
	_, read, _ := diff.ParseAt(step.At)
	kind := string(read)
	if field := c.Field(read); field != nil {
		kind = field.Type
	}
	if c.Probe != nil {
		kind = c.Probe.Op
	}
	if c.Suite.Apart() {
		kind += string(c.Suite)
	}
	summary := uint64(side) | uint64(min(len(step.Logged), 1))<<1 | uint64(min(len(step.Calls), 1))<<2
	if step.Error != nil {
		kind += step.Error.Class()
	} else if read != diff.ReadRecord {
		summary |= sortsIn(string(step.Value)) << 3
	}
	h := fnv.New64a()
	h.Write([]byte(kind))
	return behaviour(h.Sum64() ^ summary)
}

var telltales = []string{`{"$":"b`, `{"$":"N`, `\u`, "\uFFFD", "-0,", "[]", "{}", "__proto__"}

// sortsIn sums a datum up as its type, its order of size and the unusual things in it.
func sortsIn(datum string) uint64 {
	sorts := uint64(bits.Len(uint(len(datum))) / 2)
	if datum != "" {
		sorts = sorts<<2 | uint64(strings.IndexByte(`{["`, datum[0])+1)
	}
	first := slices.IndexFunc(telltales, func(t string) bool { return strings.Contains(datum, t) })
	return sorts<<4 | uint64(first+1)
}
