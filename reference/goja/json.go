package goja

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	js "github.com/dop251/goja"
)

// newJSONParse returns a JSON.parse, without the reviver, that works on UTF-16.
// goja's own goes through UTF-8, which turns a lone surrogate into U+FFFD.
func newJSONParse(vm *js.Runtime) func(js.FunctionCall) js.Value {
	define, _ := js.AssertFunction(vm.Get("Object").ToObject(vm).Get("defineProperty"))
	return func(call js.FunctionCall) js.Value {
		source := text(call.Argument(0))
		p := jsonParser{vm: vm, define: define, source: source, length: source.Length()}
		value := p.value()
		if p.skipSpace(); p.at < p.length {
			p.fail()
		}
		return value
	}
}

type jsonParser struct {
	vm         *js.Runtime
	define     js.Callable
	source     js.String
	at, length int
}

const endOfText = -1

var jsonNumber = regexp.MustCompile(`^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?$`)

func (p *jsonParser) fail() {
	thrown, err := p.vm.New(p.vm.Get("SyntaxError"), p.vm.ToValue("Invalid JSON at position "+strconv.Itoa(p.at)))
	if err != nil {
		panic(err)
	}
	panic(thrown)
}

func (p *jsonParser) peek() rune {
	if p.at >= p.length {
		return endOfText
	}
	return rune(p.source.CharAt(p.at))
}

func (p *jsonParser) next() rune {
	c := p.peek()
	p.at++
	return c
}

func (p *jsonParser) skipAny(set string) {
	for strings.ContainsRune(set, p.peek()) {
		p.at++
	}
}

func (p *jsonParser) skipSpace() { p.skipAny(" \t\r\n") }

func (p *jsonParser) accept(c rune) bool {
	if p.skipSpace(); p.peek() != c {
		return false
	}
	p.at++
	return true
}

func (p *jsonParser) expect(c rune) {
	if !p.accept(c) {
		p.fail()
	}
}

func (p *jsonParser) value() js.Value {
	switch {
	case p.accept('"'):
		return p.restOfString()
	case p.accept('['):
		var items []any
		p.restOfList(']', func() { items = append(items, p.value()) })
		return p.vm.NewArray(items...)
	case p.accept('{'):
		object := p.vm.NewObject()
		p.restOfList('}', func() { p.member(object) })
		return object
	}
	return p.literal()
}

func (p *jsonParser) restOfList(end rune, element func()) {
	if p.accept(end) {
		return
	}
	for element(); p.accept(','); {
		element()
	}
	p.expect(end)
}

// member defines rather than assigns, so that __proto__ is a name like any other.
func (p *jsonParser) member(object *js.Object) {
	p.expect('"')
	name := p.restOfString()
	p.expect(':')
	value := p.value()
	var err error
	if goName := name.String(); !strings.ContainsRune(goName, utf8.RuneError) {
		err = object.DefineDataProperty(goName, value, js.FLAG_TRUE, js.FLAG_TRUE, js.FLAG_TRUE)
	} else { // a Go string may have lost a lone surrogate
		descriptor := map[string]any{"value": value, "writable": true, "enumerable": true, "configurable": true}
		_, err = p.define(js.Undefined(), object, name, p.vm.ToValue(descriptor))
	}
	if err != nil {
		panic(err)
	}
}

func (p *jsonParser) literal() js.Value {
	start := p.at
	p.skipAny("0123456789+-.Eaeflnrstu")
	word := p.source.Substring(start, p.at).String()
	switch {
	case word == "null":
		return js.Null()
	case word == "true", word == "false":
		return p.vm.ToValue(word == "true")
	case !jsonNumber.MatchString(word):
		p.fail()
	}
	number, _ := strconv.ParseFloat(word, 64) // out of range is ±Infinity in both languages
	return p.vm.ToValue(number)
}

func (p *jsonParser) restOfString() js.String {
	var units []uint16
	for c := p.next(); c != '"'; c = p.next() {
		switch {
		case c < ' ':
			p.fail()
		case c == '\\':
			units = append(units, p.restOfEscape())
		default:
			units = append(units, uint16(c))
		}
	}
	return js.StringFromUTF16(units)
}

func (p *jsonParser) restOfEscape() uint16 {
	const letters, meanings = `"\/bfnrt`, "\"\\/\b\f\n\r\t"
	c := p.next()
	if i := strings.IndexRune(letters, c); i >= 0 {
		return uint16(meanings[i])
	}
	unit, err := strconv.ParseUint(string([]rune{p.next(), p.next(), p.next(), p.next()}), 16, 16)
	if c != 'u' || err != nil {
		p.fail()
	}
	return uint16(unit)
}
