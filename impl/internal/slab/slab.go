// Package slab hands out small slices from fewer, larger allocations.
package slab

import "unsafe"

// A Slab makes each allocation twice the last. The zero Slab's first is exact, so a small input wastes little.
type Slab[T any] struct {
	spare []T
	next  int // the size of the next allocation
}

// mostBytes bounds what one kept slice can keep alive beside itself.
const mostBytes = 8 << 10

// Expecting returns a slab whose first allocation has room for about n elements.
func Expecting[T any](n int) Slab[T] { return Slab[T]{next: n} }

// Take returns n zero elements, and never nil.
func (s *Slab[T]) Take(n int) []T {
	if n > len(s.spare) || s.spare == nil {
		var one T
		s.spare = make([]T, max(n, min(s.next, mostBytes/int(unsafe.Sizeof(one)))))
		s.next = 2 * len(s.spare)
	}
	taken := s.spare[:n:n]
	s.spare = s.spare[n:]
	return taken
}

// A Reusable is a [Slab] that can take back what it handed out.
type Reusable[T any] struct {
	slab Slab[T]
	// How much was taken since the last reset, and what that one set aside.
	taken int
	whole []T
}

// Take is [Slab.Take].
func (r *Reusable[T]) Take(n int) []T {
	r.taken += n
	return r.slab.Take(n)
}

// Reset takes back all that was handed out, and makes room for as much again.
func (r *Reusable[T]) Reset() {
	if r.taken > len(r.whole) {
		r.whole = make([]T, r.taken+r.taken/8)
	} else {
		clear(r.whole[:r.taken])
	}
	r.slab.spare, r.taken = r.whole, 0
}
