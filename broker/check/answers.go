package check

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/google/renameio/v2/maybe"

	"github.com/kafkaparity/kafkaparity/corpus"
	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/reference/captured"
)

// Answers are what one release of Apache Kafka told its Java client or, where that
// cannot take part, franz-go. They hold nothing that our client saw.
type Answers struct {
	Kafka        string
	Cases        []*diff.Case
	Observations []diff.Observation
}

// AnswersIn returns those behind verdicts on that release, but for the ones that depend on the cluster.
func AnswersIn(version string, verdicts []diff.Verdict) Answers {
	a := Answers{Kafka: version}
	for _, v := range verdicts {
		answer := diff.Observation{Death: v.Reference.Death}
		for _, step := range v.Reference.Steps {
			if j := slices.IndexFunc(v.Judge.Steps, func(s diff.Step) bool { return s.At == step.At }); j >= 0 {
				step = v.Judge.Steps[j]
			}
			if !strings.HasPrefix(step.At, local) {
				answer.Steps = append(answer.Steps, step)
			}
		}
		a.Cases, a.Observations = append(a.Cases, v.Case), append(a.Observations, answer)
	}
	return a
}

// Observe implements [diff.Engine].
func (a Answers) Observe(_ context.Context, cases []*diff.Case) ([]diff.Observation, error) {
	observations := make([]diff.Observation, len(cases))
	for i, c := range cases {
		at := slices.IndexFunc(a.Cases, func(asked *diff.Case) bool { return asked.Input() == c.Input() })
		if at < 0 {
			return nil, fmt.Errorf("%s did not run on Kafka %s", c.Name, a.Kafka)
		}
		observations[i] = a.Observations[at]
	}
	return observations, nil
}

// Save writes the file that [Captured] reads.
func (a Answers) Save(path string) error {
	text, err := captured.Encode(Identity(a.Kafka), a.Cases, a.Observations)
	if err != nil {
		return err
	}
	return maybe.WriteFile(path, text, 0o644)
}

// Identity names a release of Apache Kafka as an oracle.
func Identity(version string) diff.Identity {
	return diff.Identity{Name: realOracle, Packages: map[string]string{"Kafka": version}}
}

func readCapture() (*captured.Oracle, error) {
	return captured.Read(corpus.Captured(), []diff.Suite{diff.Broker})
}

// PinnedKafka returns the release whose answers are captured.
func PinnedKafka() (string, error) {
	oracle, err := readCapture()
	if err != nil {
		return "", err
	}
	return oracle.Identity().Packages["Kafka"], nil
}

// Captured gives the [Answers] of the pinned release.
var Captured EngineFunc = func(ctx context.Context, cases []*diff.Case) ([]diff.Observation, error) {
	oracle, err := readCapture()
	if err != nil {
		return nil, err
	}
	observations, err := oracle.Observe(ctx, cases)
	if err != nil && ctx.Err() == nil {
		err = errors.New("a broker check has no captured answers: run `make generate-live`")
	}
	return observations, err
}
