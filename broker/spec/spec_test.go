package spec_test

import (
	"encoding/hex"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/kafkaparity/kafkaparity/broker/spec"
)

const definition = `// A comment.
{"validVersions": "0-1", "flexibleVersions": "1+", "fields": [
  {"name": "Id", "type": "int16", "versions": "0+", "default": "0x7f"}, // another
  {"name": "Names", "type": "[]int8", "versions": "0+", "nullableVersions": "0+"},
  {"name": "Old", "type": "string", "versions": "0", "default": "x"},
  {"name": "Hint", "type": "Hint", "versions": "1+", "taggedVersions": "1+", "tag": 5, "fields": [
    {"name": "Weight", "type": "int8", "versions": "1+"}]}]}`

// The bytes are worked out from the protocol guide's rules, and `make test-live` holds this encoder to ours.
func TestSample(t *testing.T) {
	m, err := spec.Read(fstest.MapFS{"common/message/Toy.json": {Data: []byte(definition)}}, "Toy")
	if err != nil {
		t.Fatal(err)
	}
	if !m.ValidVersions.Has(1) || m.ValidVersions.Has(2) {
		t.Errorf("0-1 was read as %v", m.ValidVersions)
	}
	for _, c := range []struct {
		version int16
		style   spec.Style
		want    string
	}{
		{0, spec.Defaults, "007f 00000000 0001 78"},
		{1, spec.Defaults, "007f 01 00"},
		{1, spec.Full, "1001 03 12 13 01 05 02 15 00"},
		{1, spec.Nulls, "1001 00 01 05 02 13 00"},
	} {
		if _, got := m.Sample(c.version, c.style); hex.EncodeToString(got) != strings.ReplaceAll(c.want, " ", "") {
			t.Errorf("v%d %s: got %x, want %s", c.version, c.style, got, c.want)
		}
	}
}
