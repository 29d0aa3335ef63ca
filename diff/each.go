package diff

import (
	"context"
	"fmt"
)

// Each is an engine that observes one case at a time, in this process. A panic is the case's observation.
type Each func(*Case) Observation

// Observe implements [Engine].
func (observe Each) Observe(ctx context.Context, cases []*Case) ([]Observation, error) {
	observations := make([]Observation, len(cases))
	for i, c := range cases {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		observations[i] = observe.guarded(c)
	}
	return observations, nil
}

func (observe Each) guarded(c *Case) (o Observation) {
	defer func() {
		if cause := recover(); cause != nil {
			o = Observation{Death: Crashed + Death(fmt.Sprint(": ", cause))}
		}
	}()
	return observe(c)
}
