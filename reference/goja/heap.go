package goja

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// A heapCap is the most bytes that the process may keep alive. Go's own memory
// limit is only advice to the collector, so this one is enforced by exiting.
type heapCap uint64

// enforce watches the heap until stop is called.
func (h heapCap) enforce() (stop func()) {
	// The engine makes much short-lived garbage, and the watch bounds how much piles up.
	previous := debug.SetGCPercent(400)
	done := make(chan struct{})
	go func() {
		ticker := time.NewTicker(20 * time.Millisecond)
		defer ticker.Stop()
		for {
			select {
			case <-done:
				return
			case <-ticker.C:
				h.check()
			}
		}
	}()
	return func() {
		close(done)
		debug.SetGCPercent(previous)
	}
}

func (h heapCap) check() {
	const stacks = "/memory/classes/heap/stacks:bytes"
	if measure("/memory/classes/heap/objects:bytes")+measure(stacks) <= uint64(h) {
		return
	}
	runtime.GC() // garbage does not count
	h.admit(measure("/gc/heap/live:bytes") + measure(stacks))
}

// admit exits if size is over the cap, in the words that the worker pool looks for.
func (h heapCap) admit(size uint64) {
	if size > uint64(h) {
		fmt.Fprintf(os.Stderr, "heap out of memory: %d MB needed, and the cap is %d MB\n", size>>20, h>>20)
		os.Exit(1)
	}
}

func measure(metric string) uint64 {
	sample := []metrics.Sample{{Name: metric}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
