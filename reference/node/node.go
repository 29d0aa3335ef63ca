// Package node runs the unmodified reference in long-lived Node processes.
package node

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/kafkaparity/kafkaparity/diff"
)

// Options say how to run Node. Only Dir is needed.
type Options struct {
	// Dir holds the reference's node_modules.
	Dir string
	// Binary is Node's executable: "node", from PATH, by default.
	Binary string
	// Workers is the most processes to run: one a core by default.
	Workers int
	// HeapMB caps each worker's heap: 256 by default, and more for a large event.
	HeapMB int
	// Timeout is how long one case may take: 10 s by default, and more for a large event.
	Timeout time.Duration
	// Env is added to the workers' environment.
	Env []string
}

// An Oracle is a pool of workers. It is safe for concurrent use.
type Oracle struct {
	options  Options
	identity diff.Identity
	// idle has one place for each worker; nil stands for one not yet started.
	idle chan *worker

	mu        sync.Mutex
	incidents []string
}

// Start starts the first worker, and checks that the reference answers.
func Start(ctx context.Context, options Options) (*Oracle, error) {
	options.Workers = cmp.Or(options.Workers, runtime.GOMAXPROCS(0))
	options.HeapMB = cmp.Or(options.HeapMB, 256)
	options.Timeout = cmp.Or(options.Timeout, 10*time.Second)
	var err error
	if options.Binary, err = exec.LookPath(cmp.Or(options.Binary, "node")); err != nil {
		return nil, fmt.Errorf("the oracle needs Node 20 or later: %w", err)
	}
	first, err := startWorker(ctx, options, options.HeapMB)
	if err != nil {
		return nil, err
	}
	o := &Oracle{options: options, identity: first.identity, idle: make(chan *worker, options.Workers)}
	for o.idle <- first; len(o.idle) < options.Workers; {
		o.idle <- nil
	}
	return o, nil
}

// Identity returns the versions that the workers loaded.
func (o *Oracle) Identity() diff.Identity { return o.identity }

// Close ends the workers, once they are idle.
func (o *Oracle) Close() error {
	for range o.options.Workers {
		if w := <-o.idle; w != nil {
			w.stop()
		}
	}
	close(o.idle)
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(o.incidents) > 0 {
		return fmt.Errorf("a Node worker died, and no case was the cause (%d times; first: %s)", len(o.incidents), o.incidents[0])
	}
	return nil
}

// Observe implements [diff.Engine].
func (o *Oracle) Observe(ctx context.Context, cases []*diff.Case) ([]diff.Observation, error) {
	const batch = 128
	observations := make([]diff.Observation, len(cases))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(o.options.Workers)
	for start := 0; start < len(cases); start += batch {
		end := min(start+batch, len(cases))
		group.Go(func() error { return o.observeBatch(ctx, cases[start:end], observations[start:end]) })
	}
	return observations, group.Wait()
}

func (o *Oracle) observeBatch(ctx context.Context, cases []*diff.Case, into []diff.Observation) (err error) {
	w, open := <-o.idle
	if !open {
		return errors.New("the Node oracle is closed")
	}
	defer func() { o.idle <- w }()
	// Node needs about this many times an event's size to hold it and its observation.
	const heapPerByte = 64
	largest := slices.MaxFunc(cases, func(a, b *diff.Case) int { return a.Size() - b.Size() }).Size()
	heapMB := o.options.HeapMB + largest>>20*heapPerByte
	if w != nil && w.heapMB < heapMB {
		w.stop()
		w = nil
	}
	suspected := "" // how the worker crashed on cases[0] the first time
	for len(cases) > 0 {
		if w == nil {
			if w, err = startWorker(ctx, o.options, heapMB); err != nil {
				return err
			}
		}
		answered, death, err := w.exchange(ctx, cases, into)
		if suspected != "" && answered > 0 {
			o.mu.Lock()
			o.incidents, suspected = append(o.incidents, suspected), ""
			o.mu.Unlock()
		}
		if cases, into = cases[answered:], into[answered:]; death == "" && err == nil {
			break
		}
		lastWords := w.lastWords()
		if w = nil; err != nil {
			return err
		}
		// A crash can come from outside, so a case is blamed only if it does it again.
		if death == diff.Crashed && suspected == "" {
			suspected = lastWords
			continue
		}
		into[0], suspected = diff.Observation{Death: death}, ""
		cases, into = cases[1:], into[1:]
	}
	return nil
}
