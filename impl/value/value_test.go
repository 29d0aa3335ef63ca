package value_test

import (
	"encoding/json"
	"fmt"
	"math"
	"testing"

	"github.com/kafkaparity/kafkaparity/impl/value"
)

func ExampleParse() {
	v, _ := value.Parse(`{"b":[true,"x"],"id":18446744073709551617,"2":null,"b":[1.50]}`)
	fmt.Println(v)
	fmt.Println(v.Get("b").Index(0).Float64())
	fmt.Println(v.Get("missing").Get("deeper"))
	// Output:
	// {"2":null,"b":[1.5],"id":18446744073709551617}
	// 1.5 true
	// undefined
}

func TestInt64(t *testing.T) {
	for text, want := range map[string]struct {
		n  int64
		ok bool
	}{
		"9223372036854775807": {math.MaxInt64, true}, "-9223372036854775808": {math.MinInt64, true}, "1e3": {1000, true}, "-0": {0, true},
		"9223372036854775808": {}, "9223372036854775808.0": {}, "1.5": {}, "1e400": {}, "-1e19": {}, `"1"`: {}, "true": {},
	} {
		v, err := value.Parse(text)
		if n, ok := v.Int64(); err != nil || n != want.n || ok != want.ok {
			t.Errorf("%s: got %d, %t, %v", text, n, ok, err)
		}
	}
}

func TestAccessorsTakeOnlyTheirOwnKind(t *testing.T) {
	for kind, v := range []value.Value{
		value.Undefined(), value.Null(), value.Bool(true), value.Int(1), value.String("a"), value.Bytes([]byte("a")),
		value.Array(value.Null()), value.Object(value.Member{Name: "a", Value: value.Null()}),
	} {
		_, isBool := v.Bool()
		_, isNumber := v.Float64()
		_, isText := v.Text()
		_, isBytes := v.Bytes()
		answers := []bool{v.IsUndefined(), v.IsNullish() && !v.IsUndefined(), isBool, isNumber, isText, isBytes, !v.Index(0).IsUndefined(), !v.Get("a").IsUndefined()}
		for asked, yes := range answers {
			if yes != (asked == kind) || v.Kind() != value.Kind(kind) {
				t.Errorf("%v, asked whether it is %s, says %t", v, value.Kind(asked), yes)
			}
		}
	}
}

func TestEncodingJSONKeepsOrderAndDigits(t *testing.T) {
	const text = `{"V":{"b":1,"a":12345678901234567890123}}`
	var holder struct{ V value.Value }
	if err := json.Unmarshal([]byte(text), &holder); err != nil {
		t.Fatal(err)
	}
	if out, err := json.Marshal(holder); err != nil || string(out) != text {
		t.Errorf("got %s, %v", out, err)
	}
}
