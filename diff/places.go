package diff

import (
	"slices"
	"strings"
)

// places indexes differences by path, so that finding those above or below
// another takes time by its depth, however many there are.
type places struct {
	at map[place][]Difference
	// below has, for each path, a difference under it in the value and one beside the value.
	below map[place][]Difference
}

type place struct {
	step  int
	inner string
}

// ancestors calls visit with each path that d's could lie under, its own last.
func ancestors(d Difference, visit func(place)) {
	for i := range len(d.inner) {
		if c := d.inner[i]; i == 0 || c == '.' || c == '[' {
			visit(place{d.step, d.inner[:i]})
		}
	}
	visit(place{d.step, d.inner})
}

func (p *places) add(d Difference) {
	if p.at == nil {
		p.at, p.below = map[place][]Difference{}, map[place][]Difference{}
	}
	own := place{d.step, d.inner}
	p.at[own] = append(p.at[own], d)
	ancestors(d, func(above place) {
		if !slices.ContainsFunc(p.below[above], func(known Difference) bool { return known.beside() == d.beside() }) {
			p.below[above] = append(p.below[above], d)
		}
	})
}

// overlap reports whether any lies at, above or below d.
func (p *places) overlap(d Difference) (found bool) {
	if d.step == wholeCase || len(p.at[place{step: wholeCase}]) > 0 {
		return len(p.at) > 0
	}
	ancestors(d, func(above place) {
		found = found || slices.ContainsFunc(p.at[above], func(other Difference) bool { return other.covers(d) || d.covers(other) })
	})
	return found || slices.ContainsFunc(p.below[place{d.step, d.inner}], d.covers)
}

// beside reports whether d is in an error, the diagnostics or the calls, and not in the value.
func (d Difference) beside() bool { return strings.HasPrefix(d.inner, "(") }
