package quirk

import (
	"slices"
	"testing"
)

func TestNamesFollowTheConstants(t *testing.T) {
	if last := RegistryFrameKept; !slices.IsSorted(names[:]) || Known != last<<1-1 {
		t.Errorf("names and constants must be the same alphabetical list: Known is %b, the last is %b", Known, last)
	}
}

func TestParse(t *testing.T) {
	for text, want := range map[string]Set{"": None, "none": None, "ALL": All, "node-buffer-index,all": All | NodeBufferIndex, "Avro-Long-Float , headers-required": AvroLongFloat | HeadersRequired} {
		got, err := Parse(text)
		if again, _ := Parse(got.String()); err != nil || got != want || again != want {
			t.Errorf("Parse(%q) = %s, %v", text, got, err)
		}
	}
	if _, err := Parse("avro-long"); err == nil {
		t.Error("an unknown name was taken")
	}
}
