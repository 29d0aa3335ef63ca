package gen_test

import (
	"flag"
	"os"
	"testing"

	"pgregory.net/rapid"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz/fuzztest"
	"github.com/kafkaparity/kafkaparity/fuzz/gen"
	"github.com/kafkaparity/kafkaparity/fuzz/shape"
	"github.com/kafkaparity/kafkaparity/impl/codec/avro"
	"github.com/kafkaparity/kafkaparity/reference/judge"
)

// TestMain makes the property tests seeded and quick, unless flags say otherwise.
func TestMain(m *testing.M) {
	for name, setting := range map[string]string{"rapid.seed": "1", "rapid.checks": "12", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, setting); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

func TestGoEqualsTheReferenceAndTheJudges(t *testing.T) {
	checker := fuzztest.New(t)
	for _, suite := range diff.ConsumerSuites() {
		t.Run(string(suite), rapid.MakeCheck(func(t *rapid.T) { checker.Check(t, gen.Cases(suite).Draw(t, "case")) }))
	}
}

func TestSchemasAreValid(t *testing.T) {
	for i := range uint64(400) {
		if schema := gen.Field(gen.FromSeed(1, i), diff.Avro).Schema; avro.New(schema).Err() != nil {
			t.Errorf("%v:\n%s", avro.New(schema).Err(), schema)
		}
		field := gen.Field(gen.FromSeed(1, i), diff.Protobuf)
		if _, err := shape.Message(field); err != nil {
			t.Errorf("%v:\n%s", err, field.Schema)
		}
	}
}

// In a campaign the generator's value outranks hamba's, so here hamba checks the generator.
func TestEncodedAvroIsWhatHambaReads(t *testing.T) {
	compared := 0
	for i := range uint64(60) {
		s := gen.FromSeed(2, i)
		c := gen.Records(s, gen.Field(s, diff.Avro), 32, gen.Limits)
		encoded := c.Encoded
		c.Encoded = nil
		opinions, err := judge.Engine{}.Observe(t.Context(), []*diff.Case{c})
		if err != nil {
			t.Fatal(err)
		}
		var ours diff.Observation
		for _, step := range opinions[0].Steps {
			if datum, ok := encoded[step.At]; ok {
				ours.Steps, compared = append(ours.Steps, diff.Step{At: step.At, Value: diff.Datum(datum)}), compared+1
			}
		}
		for _, d := range diff.CompareWithJudge(ours, opinions[0]) {
			t.Errorf("%s: encoded %s, and hamba read %s, under %s", d.Path, d.Subject, d.Other, c.Value.Schema)
		}
	}
	if compared < 300 {
		t.Errorf("hamba had an opinion on only %d payloads", compared)
	}
}

func TestBytesThatRunOutEndTheCase(t *testing.T) {
	for _, suite := range diff.ConsumerSuites() {
		if c := gen.Case(gen.FromBytes(nil), suite); c.Size() > 1000 || len(shape.Records(c.Event)) == 0 {
			t.Errorf("the simplest %s case is %+v", suite, c)
		}
	}
}
