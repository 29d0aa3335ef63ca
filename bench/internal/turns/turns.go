//go:build unix

// Package turns times contenders side by side. They take short turns, and a ratio
// is taken within each round, where the machine is as busy for one as for another.
package turns

import (
	"runtime"
	"slices"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// A Contender repeats its job for about span, at least once, and returns how many times it would in a second.
type Contender func(span time.Duration) float64

// InProcess times run by this process's CPU, which counts the collector and the kernel.
func InProcess(tb testing.TB, run func()) Contender {
	tb.Helper()
	cpuTime := func() time.Duration {
		var now unix.Timespec
		if err := unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &now); err != nil {
			tb.Fatal(err)
		}
		return time.Duration(now.Nano())
	}
	return func(span time.Duration) float64 {
		// Each turn is rid of the last one's garbage, and then fills its pools again.
		runtime.GC()
		run()
		before := cpuTime()
		return float64(repeat(span, run)) / (cpuTime() - before).Seconds()
	}
}

// ByClock times run by the clock.
func ByClock(run func()) Contender {
	return func(span time.Duration) float64 {
		started := time.Now()
		return float64(repeat(span, run)) / time.Since(started).Seconds()
	}
}

func repeat(span time.Duration, run func()) (runs int) {
	for started := time.Now(); runs == 0 || time.Since(started) < span; runs++ {
		run()
	}
	return runs
}

// Rates hold each contender's rate in each round.
type Rates map[string][]float64

// Take runs the rounds.
func Take(b *testing.B, turn time.Duration, names []string, contenders []Contender) Rates {
	b.Helper()
	const fewest, most, enough = 3, 11, 3 * time.Second
	rates := Rates{}
	for b.Loop() {
		for round, started := 0, time.Now(); round < fewest || round < most && time.Since(started) < enough; round++ {
			for i, run := range contenders {
				rates[names[i]] = append(rates[names[i]], run(turn))
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	return rates
}

// Of returns a contender's median rate.
func (r Rates) Of(name string) float64 { return median(r[name]) }

// Ratio returns the median of how many times as fast ours was as theirs.
func (r Rates) Ratio(ours, theirs string) float64 {
	ratios := make([]float64, len(r[ours]))
	for i := range ratios {
		ratios[i] = r[ours][i] / r[theirs][i]
	}
	return median(ratios)
}

func median(samples []float64) float64 { return slices.Sorted(slices.Values(samples))[len(samples)/2] }
