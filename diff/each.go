package diff

import (
	"context"
	"fmt"
	"time"
)

// Each is an engine that calls a function for each case, in this process. A panic or a hang is the case's observation.
// The function must be safe for concurrent use.
type Each func(*Case) Observation

// A straggler is a slow case that was left to run beside the rest. A goroutine cannot be stopped, so one that hangs is left behind.
type straggler struct {
	place    int
	done     <-chan Observation
	deadline time.Time
}

// Observe implements [Engine].
func (observe Each) Observe(ctx context.Context, cases []*Case) ([]Observation, error) {
	observations := make([]Observation, len(cases))
	var stragglers []*straggler
	for next := 0; next < len(cases); {
		slow := observe.untilSlow(ctx, cases, next, observations)
		if slow == nil {
			break
		}
		stragglers, next = append(stragglers, slow), slow.place+1
	}
	for _, slow := range stragglers {
		select {
		case <-time.After(time.Until(slow.deadline)):
			if observations[slow.place].Death = TimedOut; len(slow.done) > 0 {
				observations[slow.place] = <-slow.done
			}
		case observations[slow.place] = <-slow.done:
		case <-ctx.Done():
		}
	}
	return observations, ctx.Err()
}

// untilSlow observes the cases from first on. What hangs one case often hangs many, and
// waiting them out in turn would take minutes, so it returns at the first that is slow.
func (observe Each) untilSlow(ctx context.Context, cases []*Case, first int, into []Observation) *straggler {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	done := make(chan Observation, len(cases)-first)
	go func() {
		for i := first; i < len(cases) && ctx.Err() == nil; i++ {
			done <- observe.guarded(cases[i])
		}
	}()
	slow := time.NewTimer(0)
	defer slow.Stop()
	for i := first; i < len(cases); i++ {
		allowed := patience(cases[i])
		slow.Reset(allowed / 8)
		select {
		case into[i] = <-done:
		case <-slow.C:
			return &straggler{i, done, time.Now().Add(allowed)}
		case <-ctx.Done():
			return nil
		}
	}
	return nil
}

// patience is hundreds of times what a case should take. Probes are small, and
// a case that allows only a few items, as generated ones do, cannot ask for much work.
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
