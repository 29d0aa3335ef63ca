package kql

import (
	"encoding/json"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
)

// FuzzBytesAsJSON holds that encoding/json reads back whatever bytes are written, with no control code on the way.
func FuzzBytesAsJSON(f *testing.F) {
	for _, seed := range []string{"", `a"b\c`, "\x00\n\r\t\x1b\x7f", "é\u009b\u2028\u202e\u2066😀", "\ufffd", "a\xff", "\xed\xa0\x80", strings.Repeat(`{"k":"v"}é`, 9)} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, b []byte) {
		want := Headers{{Key: append([]byte{}, b...), Value: append([]byte{}, b...)}, {Key: []byte{}}}
		text := string(want.appendJSON(nil))
		var got Headers
		if err := got.Scan(text); err != nil || !cmp.Equal(got, want) {
			t.Fatalf("%s reads as %q, %v", text, got, err)
		}
		if strings.ContainsFunc(text, IsControl) || strings.HasPrefix(text, `[{"key":{`) == utf8.Valid(b) {
			t.Fatalf("%q is written as %q", b, text)
		}
		quoted, _ := json.Marshal(string(b))
		var before, after string
		safe := JSONCell(quoted).Bytes
		if json.Unmarshal(quoted, &before) != nil || json.Unmarshal(safe, &after) != nil || before != after || strings.ContainsFunc(string(safe), IsControl) {
			t.Fatalf("%q is made %q", quoted, safe)
		}
	})
}

func TestTimesPrintAsTheLibraryDoes(t *testing.T) {
	for _, millis := range []int64{0, 7, 999, -2, -1001, 1785542400120, 253402300800000, 1<<63 - 1, -1 << 63} {
		if got, want := string(Cell{Type: Time, Int: millis}.AppendTime(nil)), time.UnixMilli(millis).UTC().Format("2006-01-02T15:04:05.000Z"); got != want {
			t.Errorf("%d: got %s, want %s", millis, got, want)
		}
	}
}
