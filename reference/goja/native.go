package goja

import (
	"encoding/hex"
	"errors"
	"os"
	"strings"
	"unicode/utf8"

	js "github.com/dop251/goja"
	"golang.org/x/text/encoding/unicode"
)

// natives returns what the host scripts cannot do themselves, or not quickly.
func natives(vm *js.Runtime, reference installation, heap heapCap) map[string]any {
	type function = func(js.FunctionCall) js.Value
	fromBytes := func(convert func([]byte) string) function {
		return func(call js.FunctionCall) js.Value {
			bytes, _ := call.Argument(0).Export().([]byte)
			return vm.ToValue(convert(bytes))
		}
	}
	toBytes := func(convert func(js.String) []byte) function {
		return func(call js.FunctionCall) js.Value {
			return vm.ToValue(vm.NewArrayBuffer(convert(text(call.Argument(0)))))
		}
	}
	return map[string]any{
		"decodeUTF8":   fromBytes(decodeUTF8),
		"encodeHex":    fromBytes(hex.EncodeToString),
		"encodeUTF8":   toBytes(func(s js.String) []byte { return []byte(s.String()) }),
		"decodeBase64": toBytes(decodeBase64),
		"parseJSON":    newJSONParse(vm),
		"admit":        heap.admit,
		"bundledProto": reference.bundledProto,
		"onOverflow":   onOverflow,
		"hurried":      os.Getenv("KAFKAPARITY_HURRIED") == "1",
	}
}

// text is String(v), with lone surrogates kept.
func text(v js.Value) js.String {
	if s, ok := v.ToString().(js.String); ok {
		return s
	}
	var b js.StringBuilder // goja leaves a primitive as it is
	b.WriteUTF8String(v.String())
	return b.String()
}

// decodeUTF8 gives one U+FFFD for each maximal ill-formed subpart, as WHATWG has it.
func decodeUTF8(bytes []byte) string {
	if !utf8.Valid(bytes) {
		bytes, _ = unicode.UTF8.NewDecoder().Bytes(bytes) // it replaces, and never fails
	}
	return string(bytes)
}

// decodeBase64 is as lenient as Node: it takes both alphabets, skips what is no
// digit, and stops at the first '='.
func decodeBase64(s js.String) []byte {
	const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
	decoded := make([]byte, 0, s.Length()*3/4)
	var pending, bits int
	for i := range s.Length() {
		c := rune(s.CharAt(i))
		switch c {
		case '=':
			return decoded
		case '-':
			c = '+'
		case '_':
			c = '/'
		}
		digit := strings.IndexRune(alphabet, c)
		if digit < 0 {
			continue
		}
		if pending, bits = pending<<6|digit, bits+6; bits >= 8 {
			bits -= 8
			decoded = append(decoded, byte(pending>>bits))
		}
	}
	return decoded
}

// onOverflow calls run, and then handle if run overflowed the stack. goja lets
// only Go catch that.
func onOverflow(call js.FunctionCall) js.Value {
	run, _ := js.AssertFunction(call.Argument(0))
	result, err := run(js.Undefined())
	if _, overflowed := errors.AsType[*js.StackOverflowError](err); overflowed {
		handle, _ := js.AssertFunction(call.Argument(1))
		result, err = handle(js.Undefined())
	}
	if err != nil {
		panic(err) // how a native function throws
	}
	return result
}
