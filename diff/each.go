package diff

import (
	"context"
	"fmt"
	"time"
)

// Each is an engine that observes one case at a time, in this process. A panic or a hang is the case's observation.
type Each func(*Case) Observation

// Observe implements [Engine].
func (observe Each) Observe(ctx context.Context, cases []*Case) ([]Observation, error) {
	observations := make([]Observation, 0, len(cases))
	// What hangs one case often hangs many, and waiting them all out would hold back the news of the first.
	const hasteAfterHang = 8
	for haste := time.Duration(1); len(observations) < len(cases) && ctx.Err() == nil; haste = hasteAfterHang {
		observations = observe.untilHang(ctx, cases[len(observations):], haste, observations)
	}
	return observations, ctx.Err()
}

// untilHang appends observations, up to the first case that hangs. A goroutine cannot be stopped, so that one is left behind.
func (observe Each) untilHang(ctx context.Context, cases []*Case, haste time.Duration, observations []Observation) []Observation {
	ctx, abandon := context.WithCancel(ctx)
	defer abandon()
	done := make(chan Observation, len(cases))
	go func() {
		for i := 0; i < len(cases) && ctx.Err() == nil; i++ {
			done <- observe.guarded(cases[i])
		}
	}()
	watchdog := time.NewTimer(0)
	defer watchdog.Stop()
	for _, c := range cases {
		watchdog.Reset(patience(c) / haste)
		select {
		case o := <-done:
			observations = append(observations, o)
		case <-watchdog.C:
			return append(observations, Observation{Death: TimedOut})
		case <-ctx.Done():
			return observations
		}
	}
	return observations
}

// patience is hundreds of times what a case should take. A probe, or a case that
// allows only a few items as generated ones do, cannot ask for much work in few bytes.
func patience(c *Case) time.Duration {
	const perByte, fewItems = 10 * time.Microsecond, 10_000
	least := 10 * time.Second
	if c.Probe != nil || c.Limits.OrDefaults().Items < fewItems {
		least = 2 * time.Second
	}
	return least + time.Duration(c.Size())*perByte
}

func (observe Each) guarded(c *Case) (o Observation) {
	defer func() {
		if cause := recover(); cause != nil {
			o = Observation{Death: Crashed + Death(fmt.Sprint(": ", cause))}
		}
	}()
	return observe(c)
}
