package native

import (
	"testing"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/diff/layout"
	"github.com/kafkaparity/kafkaparity/fuzz/fuzztest"
	"github.com/kafkaparity/kafkaparity/fuzz/gen"
	"github.com/kafkaparity/kafkaparity/internal/subject/wiresubject"
	"github.com/kafkaparity/kafkaparity/reference/franz"
)

func FuzzWireMessages(f *testing.F) {
	kinds := franz.Kinds()
	for i, kind := range kinds {
		f.Add(uint8(i), gen.WholeMessage(gen.FromSeed(0, uint64(i)), kind).Probe.Bytes)
	}
	checker := fuzztest.NewApart(f, diff.Wire, wiresubject.Engines())
	f.Fuzz(func(t *testing.T, which uint8, body []byte) {
		kind := kinds[int(which)%len(kinds)]
		checker.Check(t, gen.MessageCase(kind, body), gen.Message(gen.FromBytes(body), kind))
	})
}

// FuzzWireBatches also seals the bytes as one batch, which takes the fuzzer past the CRC.
func FuzzWireBatches(f *testing.F) {
	for i := range uint64(seeds) {
		f.Add(gen.WrittenBatch(gen.FromSeed(0, i)).Probe.Bytes)
	}
	checker := fuzztest.NewApart(f, diff.Wire, wiresubject.Engines())
	read := func(b []byte) *diff.Case {
		return &diff.Case{Suite: diff.Wire, Probe: &diff.Probe{Op: layout.Batches, Bytes: b}}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		checker.Check(t, read(data), read(franz.Seal(data)), gen.Batches(gen.FromBytes(data)))
	})
}
