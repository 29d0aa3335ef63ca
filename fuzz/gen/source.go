// Package gen generates cases: events, JSON texts, Avro and Protobuf schemas with
// values in every legal encoding, frames and metadata, and damage to all of them.
//
// Each generator is written once, against a [Source] of choices. rapid supplies
// the choices in property tests, the fuzzing engine's bytes in native targets,
// and a seeded PCG in campaigns.
package gen

import (
	"math/bits"
	"math/rand/v2"

	"pgregory.net/rapid"

	"github.com/kafkaparity/kafkaparity/diff"
)

// A Source makes choices. The first choice is always the simplest, so that rapid
// can shrink and so that bytes that run out end the case.
type Source struct {
	// choose, if set, stands in for random, which campaigns call too often to go through an interface.
	choose func(n int) int
	random rand.PCG

	// left is how much more the payload in hand may hold, in values.
	left int
	// flawOdds is one in how many chances to break the payload's format are taken: 0 for none.
	flawOdds int
	// overlong allows varints with needless bytes.
	overlong bool
	// telling makes every name one that means something, so that such names meet.
	telling, alwaysTelling bool
}

// FromSeed returns the source for one case of a campaign.
func FromSeed(seed, index uint64) *Source {
	// PCG's nearby seeds begin alike, so the index is spread first.
	return &Source{random: *rand.NewPCG(seed, (index+1)*0x9E3779B97F4A7C15)}
}

// FromBytes returns a source that spends data, and then makes only first choices.
func FromBytes(data []byte) *Source {
	return &Source{choose: func(n int) int {
		choice := 0
		for span := 1; span < n && len(data) > 0; span <<= 8 {
			choice, data = choice<<8|int(data[0]), data[1:]
		}
		return choice % n
	}}
}

// Cases is [Case] as a rapid generator.
func Cases(suite diff.Suite) *rapid.Generator[*diff.Case] {
	return rapid.Custom(func(t *rapid.T) *diff.Case {
		return Case(&Source{choose: func(n int) int { return rapid.IntRange(0, n-1).Draw(t, "") }}, suite)
	})
}

// Intn returns a number in [0, n).
func (s *Source) Intn(n int) int {
	switch {
	case n <= 1:
		return 0
	case s.choose != nil:
		return s.choose(n)
	case n&(n-1) == 0:
		return int(s.random.Uint64() & uint64(n-1))
	}
	scaled, _ := bits.Mul64(s.random.Uint64(), uint64(n))
	return int(scaled)
}

// OneIn is true about one time in n.
func (s *Source) OneIn(n int) bool { return s.Intn(n) == n/2 }

// between returns a number in [low, high].
func (s *Source) between(low, high int) int { return low + s.Intn(high-low+1) }

func pick[T any](s *Source, options ...T) T { return options[s.Intn(len(options))] }

func shuffle[T any](s *Source, items []T) {
	for i := range items {
		j := i + s.Intn(len(items)-i)
		items[i], items[j] = items[j], items[i]
	}
}

// beginPayload sets how large, how unusual and how broken the next payload is.
func (s *Source) beginPayload() {
	s.left, s.overlong, s.flawOdds = pick(s, 6, 6, 12, 24), s.OneIn(6), 0
	if s.telling = s.alwaysTelling || s.OneIn(10); s.OneIn(300) {
		s.left = s.between(32, 600)
	}
	if s.OneIn(8) {
		s.flawOdds = pick(s, 2, 4, 12)
	}
}

// flaw says whether to break the format here.
func (s *Source) flaw() bool { return s.flawOdds > 0 && s.OneIn(s.flawOdds) }

// count returns how many elements a collection has, and spends them.
func (s *Source) count() int {
	n := s.Intn(4)
	switch {
	case s.alwaysTelling:
		n = s.between(2, 5)
	case s.left >= 32 || s.OneIn(20):
		n = s.size(600)
	case n == 0 && s.OneIn(2):
		n = 1
	}
	n = max(min(n, s.left), 0)
	s.left -= n
	return n
}
