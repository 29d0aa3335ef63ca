package scenario

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/kafkaparity/kafkaparity/broker"
	"github.com/kafkaparity/kafkaparity/broker/proxy"
	"github.com/kafkaparity/kafkaparity/diff"
)

// An Engine plays scenarios. Its observation of each is the audit.
type Engine struct {
	// Cluster is Apache Kafka with three nodes, or nil for a new kfake in each scenario.
	Cluster *broker.Cluster

	mu                    sync.Mutex
	whole, failed, deaths int
	struck                map[proxy.Kind]int
}

// Observe implements [diff.Engine].
func (e *Engine) Observe(ctx context.Context, cases []*diff.Case) ([]diff.Observation, error) {
	plays := make([]*play, len(cases))
	for i, c := range cases {
		s, err := parse(c)
		if err != nil {
			return nil, err
		}
		plays[i] = &play{Scenario: s, topic: "faults-" + rand.Text()}
	}
	observations := make([]diff.Observation, len(cases))
	if e.Cluster != nil {
		for start := 0; start < len(plays); start += waveSize {
			if err := e.wave(ctx, plays[start:min(start+waveSize, len(plays))], observations[start:]); err != nil {
				return nil, err
			}
		}
		return observations, nil
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(min(12*runtime.GOMAXPROCS(0), 48)) // most of a scenario is waiting
	for i, p := range plays {
		group.Go(func() error { return e.onFake(ctx, p, &observations[i]) })
	}
	return observations, group.Wait()
}

func (e *Engine) onFake(ctx context.Context, p *play, into *diff.Observation) (err error) {
	if p.cluster, err = broker.Start(ctx, broker.Options{Nodes: nodes, Listeners: []broker.Listener{p.Listener}}); err != nil {
		return err
	}
	defer p.cluster.Close()
	p.pace = pace{request: 200 * time.Millisecond, retry: time.Second, hang: 2 * time.Minute}
	var dead *int32
	var killErr error
	p.kill = func(node int32) { dead, killErr = &node, p.cluster.Kill(node) }
	p.revive = func(ctx context.Context) error {
		if dead == nil {
			return nil
		}
		return p.cluster.Restart(ctx, *dead)
	}
	return errors.Join(e.observe(ctx, p, into), killErr)
}

// wave plays scenarios side by side. Each is held in the middle of a message
// until all are, and then the broker dies: starting one again takes too long to do for each.
func (e *Engine) wave(ctx context.Context, plays []*play, into []diff.Observation) error {
	var held sync.WaitGroup
	held.Add(len(plays))
	var death sync.Once
	var dead *int32
	var killErr error
	var group errgroup.Group
	for i, p := range plays {
		arrive := sync.OnceFunc(held.Done)
		p.cluster, p.pace = e.Cluster, pace{request: 3 * time.Second, retry: 2 * time.Minute, hang: 10 * time.Minute}
		p.revive = func(context.Context) error { return nil }
		p.kill = func(node int32) {
			arrive()
			held.Wait()
			death.Do(func() { dead, killErr = &node, e.Cluster.Kill(node) })
		}
		group.Go(func() error {
			defer arrive()
			return e.observe(ctx, p, &into[i])
		})
	}
	if err := errors.Join(group.Wait(), killErr); err != nil || dead == nil {
		return err
	}
	e.deaths++
	return e.Cluster.Restart(ctx, *dead)
}

func (e *Engine) observe(ctx context.Context, p *play, into *diff.Observation) error {
	if err := p.run(ctx); errors.Is(err, errHang) {
		into.Death = diff.TimedOut
		return nil
	} else if err != nil {
		return fmt.Errorf("staging a scenario: %w", err)
	}
	*into = p.audit.observation()
	e.mu.Lock()
	defer e.mu.Unlock()
	if p.failed {
		e.failed++
	} else {
		e.whole++
	}
	if e.struck == nil {
		e.struck = map[proxy.Kind]int{}
	}
	for kind, count := range p.struck {
		e.struck[kind] += count
	}
	return nil
}

// Summary says what the scenarios so far went through. The error says why their passing would prove too little.
func (e *Engine) Summary() (string, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	var struck []string
	for _, kind := range slices.Sorted(maps.Keys(e.struck)) {
		struck = append(struck, fmt.Sprintf("%s %d", kind, e.struck[kind]))
	}
	summary := fmt.Sprintf("fault scenarios: %d ran to the end, %d met an error; faults that struck: %s", e.whole, e.failed, strings.Join(struck, ", "))
	played := e.whole + e.failed
	if e.Cluster != nil {
		summary += fmt.Sprintf("; broker deaths: %d", e.deaths)
		if spared := played - e.struck[proxy.Kill]; spared > 0 {
			return summary, fmt.Errorf("%d fault scenarios ended before their broker was killed", spared)
		}
	}
	if played >= 10 && e.whole == 0 {
		return summary, errors.New("the client gave an error in every fault scenario")
	}
	return summary, nil
}
