package js

import (
	"bytes"
	"encoding/base64"
	"strings"
	"testing"
)

func TestPaddedBase64WithEveryByteInEveryPlace(t *testing.T) {
	for size := range 20 {
		valid := base64.StdEncoding.EncodeToString([]byte("\xfb\xff\x00any twenty bytes!")[:size])
		for i := range len(valid) {
			for c := range 256 {
				text := valid[:i] + string([]byte{byte(c)}) + valid[i+1:]
				want, err := base64.StdEncoding.DecodeString(text)
				if got, ok := PaddedBase64(text, nil); ok != (err == nil && !strings.ContainsAny(text, "\r\n")) || ok && !bytes.Equal(got, want) {
					t.Fatalf("%q: got %x, %t; want %x, %v", text, got, ok, want, err)
				}
			}
		}
	}
}
