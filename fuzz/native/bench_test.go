package native

import (
	"encoding/binary"
	"testing"
	"time"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz/fuzztest"
	"github.com/kafkaparity/kafkaparity/fuzz/gen"
	"github.com/kafkaparity/kafkaparity/fuzz/shape"
)

// BenchmarkTargets counts the records that a target compares in a second, beside one that asks Node about each input alone.
func BenchmarkTargets(b *testing.B) {
	for _, suite := range []diff.Suite{diff.JSON, diff.Avro, diff.Protobuf} {
		b.Run(string(suite), func(b *testing.B) {
			checker := fuzztest.New(b)
			var records [2]int
			var spent [2]time.Duration
			for i := uint64(0); b.Loop(); i++ {
				field := gen.Field(gen.FromSeed(0, i%seeds), suite)
				around := fuzztest.Around(field, binary.AppendUvarint(gen.Payload(gen.FromSeed(1, i), field), i))
				for side, cases := range [][]*diff.Case{around, around[:1]} {
					started := time.Now()
					checker.Check(b, cases...)
					spent[side] += time.Since(started)
					for _, c := range cases {
						records[side] += len(shape.Records(c.Event))
					}
				}
			}
			ours, alone := float64(records[0])/spent[0].Seconds(), float64(records[1])/spent[1].Seconds()
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(ours, "records/s")
			b.ReportMetric(ours/alone, "x-one-a-trip")
		})
	}
}
