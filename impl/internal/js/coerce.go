package js

import (
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/kafkaparity/kafkaparity/impl/internal/utf"
	"github.com/kafkaparity/kafkaparity/impl/value"
)

// Truthy is Boolean(v).
func Truthy(v value.Value) bool {
	if b, ok := v.Bool(); ok {
		return b
	}
	if f, ok := v.Float64(); ok {
		return f != 0 && !math.IsNaN(f)
	}
	if s, ok := v.Text(); ok {
		return s != ""
	}
	return !v.IsNullish()
}

// ToString is String(v).
func ToString(v value.Value) (string, error) {
	switch v.Kind() {
	case value.KindString:
		s, _ := v.Text()
		return s, nil
	case value.KindBytes:
		b, _ := v.Bytes()
		return utf.Repair(string(b)), nil
	case value.KindObject:
		// A member of that name hides the method, and JSON has no functions.
		if !v.Get("toString").IsUndefined() {
			return "", TypeError("an object with a toString member cannot be converted")
		}
		return "[object Object]", nil
	case value.KindArray:
		parts := make([]string, len(v.Items()))
		for i, item := range v.Items() {
			if item.IsNullish() {
				continue
			}
			var err error
			if parts[i], err = ToString(item); err != nil {
				return "", err
			}
		}
		return strings.Join(parts, ","), nil
	default:
		return v.String(), nil
	}
}

// ToNumber is Number(v).
func ToNumber(v value.Value) (float64, error) {
	if f, ok := v.Float64(); ok {
		return f, nil
	}
	if b, ok := v.Bool(); b {
		return 1, nil
	} else if ok || v.Kind() == value.KindNull {
		return 0, nil
	}
	s, err := ToString(v)
	return stringToNumber(s), err
}

var numeral = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:[+-]?(?:Infinity|(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?)|(0[xX][[:xdigit:]]+|0[oO][0-7]+|0[bB][01]+))$`)
})

func stringToNumber(s string) float64 {
	s = strings.TrimFunc(s, func(r rune) bool { return r == '\uFEFF' || r != '\u0085' && unicode.IsSpace(r) })
	if s == "" {
		return 0
	}
	match := numeral().FindStringSubmatch(s)
	if match == nil {
		return math.NaN()
	}
	if match[1] != "" {
		n, _ := new(big.Int).SetString(s, 0)
		f, _ := n.Float64()
		return f
	}
	f, _ := strconv.ParseFloat(s, 64) // out of range is infinity
	return f
}

// Length is v.length.
func Length(v value.Value) value.Value {
	if s, ok := v.Text(); ok {
		return value.Int(int64(utf.Len(s)))
	}
	if v.Kind() == value.KindArray {
		return value.Int(int64(len(v.Items())))
	}
	return v.Get("length")
}

// Entries is Object.entries(v), for a v that is not null or undefined.
func Entries(v value.Value) []value.Member {
	items := v.Items()
	if s, ok := v.Text(); ok {
		for _, unit := range utf.Units(s) {
			items = append(items, value.String(string(utf.Append(nil, rune(unit)))))
		}
	}
	if items == nil {
		return v.Members()
	}
	members := make([]value.Member, len(items))
	for i, item := range items {
		members[i] = value.Member{Name: strconv.Itoa(i), Value: item}
	}
	return members
}
