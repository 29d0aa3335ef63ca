package value

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/kafkaparity/kafkaparity/impl/internal/jsonscan"
	"github.com/kafkaparity/kafkaparity/impl/internal/slab"
	"github.com/kafkaparity/kafkaparity/impl/limit"
	"github.com/kafkaparity/kafkaparity/impl/quirk"
)

// A SyntaxError says where JSON text stops being valid, without quoting it.
type SyntaxError = jsonscan.SyntaxError

// ParseOptions adjust [Parse].
type ParseOptions struct {
	Quirks quirk.Set
	Limits limit.Limits
}

// Parse reads JSON text as JSON.parse does, except that integers keep every
// digit. It fails with a [*SyntaxError] or a [*limit.Error].
func Parse(text string) (Value, error) { return ParseOptions{}.Parse(text) }

// Parse is [Parse] with options.
func (o ParseOptions) Parse(text string) (Value, error) {
	p := parsers.Get().(*parser)
	p.Scanner = jsonscan.Scanner{Text: text, Budget: o.Limits.Budget()}
	p.round = o.Quirks.Has(quirk.JSONNumberRounding)
	p.members.room = slab.Expecting[Member](strings.Count(text, ":"))
	v := p.value()
	err := p.End()
	p.Scanner, p.items.room, p.members.room = jsonscan.Scanner{}, slab.Slab[Value]{}, slab.Slab[Member]{}
	parsers.Put(p)
	if err != nil {
		return Value{}, err
	}
	return v, nil
}

var parsers = sync.Pool{New: func() any { return new(parser) }}

// A parser gathers elements on stacks, so that each array and object is
// allocated once, at its final size.
type parser struct {
	jsonscan.Scanner
	round   bool
	items   stack[Value]
	members stack[Member]
}

func (p *parser) value() Value {
	switch p.Peek() {
	case '"':
		return String(p.Unquote())
	case '{':
		base := len(p.members.open)
		for more := p.Open('}'); more; more = p.More('}') {
			name, v := p.Name(), p.element()
			p.members.open = slices.Grow(p.members.open, 1)[:len(p.members.open)+1]
			last := &p.members.open[len(p.members.open)-1]
			last.Name, last.Value = name, v // a whole Member would be copied through memory
		}
		return Object(p.members.pop(base)...)
	case '[':
		base := len(p.items.open)
		for more := p.Open(']'); more; more = p.More(']') {
			item := p.element()
			p.items.open = append(p.items.open, item)
		}
		return Array(p.items.pop(base)...)
	case 't':
		p.Keyword("true")
		return Bool(true)
	case 'f':
		p.Keyword("false")
		return Bool(false)
	case 'n':
		p.Keyword("null")
		return Null()
	}
	return p.number()
}

func (p *parser) element() Value {
	if err := p.Budget.Spend(1); err != nil {
		p.Fail(err)
	}
	return p.value()
}

type stack[T any] struct {
	open []T
	// room is shared by one document's small arrays or objects.
	room slab.Slab[T]
}

// pop returns a copy of the elements from base on.
func (s *stack[T]) pop(base int) []T {
	top := s.open[base:]
	popped := s.room.Take(len(top))
	copy(popped, top)
	clear(top)
	s.open = s.open[:base]
	return popped
}

func (p *parser) number() Value {
	const alwaysExact = 15 // characters that a float64 holds whatever they are
	literal, integer := p.Number()
	if p.Err != nil {
		return Value{}
	}
	// json-number-rounding: JavaScript has only the float.
	if !integer || literal == "-0" || p.round && len(literal) > alwaysExact {
		f, _ := strconv.ParseFloat(literal, 64) // out of range is infinity, as in JavaScript
		return Float(f)
	}
	if len(literal) <= alwaysExact && literal[0] != '-' {
		var n int64
		for i := range len(literal) {
			n = n*10 + int64(literal[i]-'0')
		}
		return Int(n)
	}
	if n, err := strconv.ParseInt(literal, 10, 64); err == nil {
		return Int(n)
	}
	wide := String(literal)
	wide.kind, wide.form = KindNumber, asDigits
	return wide
}
