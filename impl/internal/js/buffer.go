package js

import (
	"math"
	"strconv"
	"unicode/utf16"

	"github.com/kafkaparity/kafkaparity/impl/internal/utf"
	"github.com/kafkaparity/kafkaparity/impl/limit"
	"github.com/kafkaparity/kafkaparity/impl/value"
)

// Buffer is Buffer.from(v). The length that an object claims is taken from budget.
func Buffer(v value.Value, budget *limit.Budget) ([]byte, error) {
	if s, ok := v.Text(); ok {
		return []byte(string(utf16.Decode(utf.Units(s)))), nil
	}
	if v.Kind() == value.KindArray {
		return bytesOf(v.Items())
	}
	if Truthy(v.Get("valueOf")) {
		return nil, TypeError("an object with a valueOf member cannot be converted")
	}
	// Node calls valueOf only if it is truthy, and otherwise takes it for the result.
	if _, isEmptyText := v.Get("valueOf").Text(); isEmptyText {
		return []byte{}, nil
	}
	if length := v.Get("length"); !length.IsUndefined() {
		return arrayLike(v, length, budget)
	}
	if tag, _ := v.Get("type").Text(); tag == "Buffer" && v.Get("data").Kind() == value.KindArray {
		return bytesOf(v.Get("data").Items())
	}
	return nil, TypeError("expected a string or an array of bytes, got %s", v.Kind())
}

func arrayLike(v, length value.Value, budget *limit.Budget) ([]byte, error) {
	claimed, _ := length.Float64()
	n := int(min(max(claimed, 0), math.MaxInt32))
	if err := budget.Spend(n); err != nil {
		return nil, err
	}
	out := make([]byte, n)
	for _, m := range v.Members() {
		if i, err := strconv.Atoi(m.Name); err == nil && i >= 0 && i < n && strconv.Itoa(i) == m.Name {
			if out[i], err = toByte(m.Value); err != nil {
				return nil, err
			}
		}
	}
	return out, nil
}

func bytesOf(items []value.Value) (out []byte, err error) {
	out = make([]byte, len(items))
	for i, item := range items {
		if out[i], err = toByte(item); err != nil {
			return nil, err
		}
	}
	return out, nil
}

func toByte(v value.Value) (byte, error) {
	f, err := ToNumber(v)
	if f = math.Mod(f, 256); math.IsNaN(f) {
		return 0, err
	}
	return byte(int(f)), err
}
