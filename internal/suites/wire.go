package suites

import (
	"fmt"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz"
	"github.com/kafkaparity/kafkaparity/fuzz/gen"
	"github.com/kafkaparity/kafkaparity/impl/wire"
	"github.com/kafkaparity/kafkaparity/internal/subject/wiresubject"
	"github.com/kafkaparity/kafkaparity/reference/franz"
)

func wireSuite() definition {
	return definition{
		engines:   wiresubject.Engines(),
		cases:     wireCases,
		generator: fuzz.Generator{New: gen.Wire, Mutate: gen.MutateWire, Blind: gen.BlindWire},
	}
}

// wireCases make sure of what a short campaign might miss: each message at each version.
func wireCases() (cases []*diff.Case) {
	const each = 4
	for i, kind := range franz.Kinds() {
		for n := range each {
			c := gen.WholeMessage(gen.FromSeed(uint64(n), uint64(i)), kind)
			c.Name = fmt.Sprintf("wire/messages/%v-%s-v%d/%d", wire.Key(kind.API), kind.Op, kind.Version, n)
			cases = append(cases, c)
		}
	}
	for i := range uint64(100) {
		read, written := gen.Batches(gen.FromSeed(0, i)), gen.WrittenBatch(gen.FromSeed(0, i))
		read.Name, written.Name = fmt.Sprint("wire/batches/", i), fmt.Sprint("wire/written/", i)
		cases = append(cases, read, written)
	}
	return cases
}
