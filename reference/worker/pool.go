// Package worker makes an engine of a program that answers one case a line, as
// docs/formats.md describes. Its processes are long-lived, pipelined, watched and
// restarted, and a death is pinned on the case that caused it.
package worker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/kafkaparity/kafkaparity/diff"
)

// A Program says how to start a worker.
type Program struct {
	// Name is for messages.
	Name string
	Path string
	// Args returns the arguments for a process whose heap is to be capped at heapMB.
	Args func(heapMB int) []string
	Dir  string
	// Env is added to the environment.
	Env []string
}

// Options bound a pool. Each has a default.
type Options struct {
	// Workers is the most processes to run: one a core by default.
	Workers int
	// HeapMB caps each worker's heap: 256 by default, and more for a large event.
	HeapMB int
	// Timeout is how long one case may take: 10 s by default, and more for a large event.
	Timeout time.Duration
}

// A Pool is a set of workers. It is safe for concurrent use.
type Pool struct {
	program  Program
	options  Options
	identity diff.Identity
	// idle has one place for each worker; nil stands for one not yet started.
	idle chan *process

	started time.Time

	mu        sync.Mutex
	incidents []string
	hangs     int
}

// Start starts the first worker, and checks that the reference answers.
func Start(ctx context.Context, program Program, options Options) (*Pool, error) {
	options.Workers = cmp.Or(options.Workers, runtime.GOMAXPROCS(0))
	options.HeapMB = cmp.Or(options.HeapMB, 256)
	options.Timeout = cmp.Or(options.Timeout, 10*time.Second)
	first, err := startProcess(ctx, program, options.Timeout, options.HeapMB)
	if err != nil {
		return nil, err
	}
	p := &Pool{program: program, options: options, identity: first.identity, started: time.Now(), idle: make(chan *process, options.Workers)}
	for p.idle <- first; len(p.idle) < options.Workers; {
		p.idle <- nil
	}
	return p, nil
}

// Identity returns the versions that the workers loaded.
func (p *Pool) Identity() diff.Identity { return p.identity }

// Close ends the workers, once they are idle.
func (p *Pool) Close() error {
	for range p.options.Workers {
		if w := <-p.idle; w != nil {
			w.stop()
		}
	}
	close(p.idle)
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.incidents) > 0 {
		return fmt.Errorf("a worker (%s) died, and no case was the cause (%d times; first: %s)", p.program.Name, len(p.incidents), diff.Verbatim(p.incidents[0]))
	}
	return nil
}

// Observe implements [diff.Engine].
func (p *Pool) Observe(ctx context.Context, cases []*diff.Case) ([]diff.Observation, error) {
	const batch = 128
	observations := make([]diff.Observation, len(cases))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(p.options.Workers)
	for start := 0; start < len(cases); start += batch {
		end := min(start+batch, len(cases))
		group.Go(func() error { return p.observeBatch(ctx, cases[start:end], observations[start:end]) })
	}
	return observations, group.Wait()
}

func (p *Pool) observeBatch(ctx context.Context, cases []*diff.Case, into []diff.Observation) (err error) {
	w, open := <-p.idle
	if !open {
		return errors.New("the pool is closed")
	}
	defer func() { p.idle <- w }()
	// A worker needs about this many times an event's size to hold it and its observation.
	const heapPerByte = 64
	largest := slices.MaxFunc(cases, func(a, b *diff.Case) int { return a.Size() - b.Size() }).Size()
	heapMB := p.options.HeapMB + largest>>20*heapPerByte
	if w != nil && w.heapMB < heapMB {
		w.stop()
		w = nil
	}
	suspected := "" // how the worker crashed on cases[0] the first time
	for len(cases) > 0 {
		if w == nil {
			if w, err = startProcess(ctx, p.program, p.options.Timeout, heapMB); err != nil {
				return err
			}
		}
		answered, death, err := w.exchange(ctx, cases, into)
		if suspected != "" && answered > 0 {
			p.mu.Lock()
			p.incidents, suspected = append(p.incidents, suspected), ""
			p.mu.Unlock()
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
		if death == diff.TimedOut && p.mostlyHangs() {
			return fmt.Errorf("a worker (%s) keeps hanging, last on case %s", p.program.Name, cases[0].Name)
		}
		into[0], suspected = diff.Observation{Death: death}, ""
		cases, into = cases[1:], into[1:]
	}
	return nil
}

// mostlyHangs counts a time-out, and reports whether they take up most of the
// pool's time. To go on would then take hours, and show nothing more.
func (p *Pool) mostlyHangs() bool {
	const tolerated = 5
	p.mu.Lock()
	defer p.mu.Unlock()
	p.hangs++
	return p.hangs > tolerated && 2*time.Duration(p.hangs)*p.options.Timeout > time.Since(p.started)
}
