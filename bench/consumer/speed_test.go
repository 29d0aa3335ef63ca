//go:build unix

package consumer

import (
	"bufio"
	"context"
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/kafkaparity/kafkaparity/reference/pin/pintest"
)

// A contender reads its event for about span, and returns how many times it did in a second of CPU.
type contender func(span time.Duration) float64

func inGo(tb testing.TB, read reader, event []byte, want int64) contender {
	tb.Helper()
	ctx, cancel := context.WithTimeout(tb.Context(), time.Hour) // in Lambda there is always a deadline
	tb.Cleanup(cancel)
	run := func() {
		if sum, err := read(ctx, event); err != nil || sum != want {
			tb.Fatalf("got the sum %d, %v; want %d", sum, err, want)
		}
	}
	return func(span time.Duration) float64 {
		// Each turn is rid of the last one's garbage, and then fills its pools again.
		runtime.GC()
		run()
		runs, started, before := 0, time.Now(), cpuTime(tb)
		for ; runs == 0 || time.Since(started) < span; runs++ {
			run()
		}
		return float64(runs) / (cpuTime(tb) - before).Seconds()
	}
}

// cpuTime counts the collector and the kernel, and not what other processes take.
func cpuTime(tb testing.TB) time.Duration {
	tb.Helper()
	var now unix.Timespec
	must(tb, unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &now))
	return time.Duration(now.Nano())
}

//go:embed reference.js
var referenceScript string

func inNode(tb testing.TB, format string, event []byte, want int64) contender {
	tb.Helper()
	file := filepath.Join(tb.TempDir(), "event.json")
	schemas, err := filepath.Abs("shop")
	must(tb, err)
	must(tb, os.WriteFile(file, event, 0o600))
	node := exec.CommandContext(tb.Context(), "node", "--single-threaded", "-e", referenceScript, format, file, schemas)
	node.Dir, node.Stderr = pintest.Dir(tb), os.Stderr
	in, _ := node.StdinPipe()
	out, _ := node.StdoutPipe()
	must(tb, node.Start())
	tb.Cleanup(func() { _ = node.Wait() }) // the context has killed it
	answers := bufio.NewReader(out)
	return func(span time.Duration) float64 {
		var runs, seconds float64
		var sum int64
		fmt.Fprintln(in, span.Milliseconds())
		if _, err := fmt.Fscanln(answers, &runs, &seconds, &sum); err != nil || sum != want {
			tb.Fatalf("Node gave the sum %d, %v; want %d", sum, err, want)
		}
		return runs / seconds
	}
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func contenders(tb testing.TB, w workload) (names []string, all []contender) {
	tb.Helper()
	event, sum := w.build(tb)
	for _, r := range readers {
		names, all = append(names, r.name), append(all, inGo(tb, r.of(w.format), event, sum))
	}
	return append(names, "node"), append(all, inNode(tb, w.format, event, sum))
}

// A contender fails the test if it finds the wrong sum.
func TestAllReadTheSameRecords(t *testing.T) {
	for _, format := range formats {
		_, all := contenders(t, workload{format, 9, 2, 200})
		for _, run := range all {
			run(0)
		}
	}
}

func workloads() (all []workload) {
	for _, format := range formats {
		for _, lines := range []int{0, 2} {
			for _, records := range []int{1, 100, 10_000} {
				all = append(all, workload{format, records, lines, 200})
			}
		}
		all = append(all, workload{format, 500, 40, 8000})
	}
	return all
}

// BenchmarkSideBySide has the contenders take turns on one core, and gives
// medians. A ratio is taken within each round, where the machine is as busy for one as for another.
func BenchmarkSideBySide(b *testing.B) {
	const rounds, turn, nodeWarmUp = 11, 40 * time.Millisecond, time.Second
	for _, w := range workloads() {
		b.Run(w.String(), func(b *testing.B) {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
			names, all := contenders(b, w)
			all[len(all)-1](nodeWarmUp)
			rates := map[string][]float64{}
			for b.Loop() {
				for range rounds {
					for i, run := range all {
						rates[names[i]] = append(rates[names[i]], run(turn)*float64(w.records))
					}
				}
			}
			b.ReportMetric(0, "ns/op")
			for _, name := range names {
				b.ReportMetric(median(rates[name])/1000, name+"-krec/s")
			}
			for _, peer := range names[2:] {
				b.ReportMetric(medianRatio(rates["typed"], rates[peer]), "typed/"+peer)
			}
			b.ReportMetric(medianRatio(rates["dynamic"], rates["node"]), "dynamic/node")
		})
	}
}

func median(samples []float64) float64 { return slices.Sorted(slices.Values(samples))[len(samples)/2] }

func medianRatio(ours, theirs []float64) float64 {
	ratios := make([]float64, len(ours))
	for i := range ratios {
		ratios[i] = ours[i] / theirs[i]
	}
	return median(ratios)
}

// BenchmarkAlone is for allocations and profiles.
func BenchmarkAlone(b *testing.B) {
	for _, w := range workloads() {
		for _, r := range readers {
			b.Run(w.String()+"/"+r.name, func(b *testing.B) {
				event, _ := w.build(b)
				read := r.of(w.format)
				run := func() {
					_, err := read(b.Context(), event)
					must(b, err)
				}
				allocations := testing.AllocsPerRun(1, run)
				for b.Loop() {
					run()
				}
				b.ReportMetric(allocations/float64(w.records), "allocs/record")
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*w.records), "ns/record")
			})
		}
	}
}
