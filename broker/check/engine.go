package check

import (
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/kafkaparity/kafkaparity/broker"
	"github.com/kafkaparity/kafkaparity/diff"
)

// A side is one of the three clients.
type side int

const (
	ours side = iota
	franz
	java
)

// The names by which a ledger entry asks for a kind of broker.
const (
	fakeOracle = "kfake"
	realOracle = "kafka"
)

// An EngineFunc is a function that is a [diff.Engine].
type EngineFunc func(context.Context, []*diff.Case) ([]diff.Observation, error)

// Observe implements [diff.Engine].
func (f EngineFunc) Observe(ctx context.Context, cases []*diff.Case) ([]diff.Observation, error) {
	return f(ctx, cases)
}

// Engines returns our client as the subject, and franz-go as the reference. The
// judge is Kafka's Java client where the bench has it, and otherwise [Captured].
func (b *Bench) Engines() diff.Engines {
	engines := diff.Engines{Subject: b.engine(ours), Reference: b.engine(franz), Judge: Captured, Oracle: realOracle}
	if b.has&apache != 0 {
		engines.Judge = b.engine(java)
	} else if b.cluster != nil || b.fake {
		engines.Oracle = fakeOracle
	}
	return engines
}

// Embedded returns engines that start a kfake for each batch.
func Embedded() diff.Engines {
	return diff.Engines{Subject: onFake(ours), Reference: onFake(franz), Judge: Captured, Oracle: fakeOracle}
}

func onFake(s side) EngineFunc {
	return func(ctx context.Context, cases []*diff.Case) ([]diff.Observation, error) {
		cluster, err := broker.Start(ctx, broker.Options{Nodes: 3, Listeners: broker.Listeners()})
		if err != nil {
			return nil, err
		}
		defer cluster.Close()
		b, err := OnCluster(ctx, cluster)
		if err != nil {
			return nil, err
		}
		observations, err := b.engine(s)(ctx, cases)
		for c, unstaged := range b.unstaged {
			err = errors.Join(err, fmt.Errorf("setting up %s: %w", c.Name, unstaged))
		}
		return observations, errors.Join(err, b.Close(ctx))
	}
}

func (b *Bench) engine(s side) EngineFunc {
	const atOnce, patience = 16, 4 * time.Minute
	return func(ctx context.Context, cases []*diff.Case) ([]diff.Observation, error) {
		observations := make([]diff.Observation, len(cases))
		var group errgroup.Group
		group.SetLimit(atOnce)
		for i, c := range cases {
			group.Go(func() error {
				k, known := find(c)
				if !known {
					return fmt.Errorf("no broker check is named %q", c.Input())
				}
				if ctx.Err() != nil || s == java && k.needs&bare != 0 || b.Unstaged(c) != nil {
					return nil
				}
				ctx, cancel := context.WithTimeout(ctx, patience)
				defer cancel()
				var unstaged error
				observations[i], unstaged = (&trial{Bench: b, ctx: ctx, side: s, pin: k.pin}).observe(k.run)
				if death := observations[i].Death; s == java && death != "" { // a judge's silence would pass for assent
					unstaged = errors.New(string(death))
				}
				if unstaged != nil {
					b.mu.Lock()
					defer b.mu.Unlock()
					b.unstaged[c] = unstaged
				}
				return nil
			})
		}
		return observations, errors.Join(group.Wait(), ctx.Err())
	}
}
