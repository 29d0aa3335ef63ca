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
	"testing"
	"time"

	"github.com/kafkaparity/kafkaparity/bench/internal/turns"
	"github.com/kafkaparity/kafkaparity/impl/value"
	"github.com/kafkaparity/kafkaparity/reference/pin/pintest"
)

func inGo(tb testing.TB, read reader, event []byte, want int64) turns.Contender {
	tb.Helper()
	ctx, cancel := context.WithTimeout(tb.Context(), time.Hour) // in Lambda there is always a deadline
	tb.Cleanup(cancel)
	return turns.InProcess(tb, func() {
		if sum, err := read(ctx, event); err != nil || sum != want {
			tb.Fatalf("got the sum %d, %v; want %d", sum, err, want)
		}
	})
}

//go:embed reference.js
var referenceScript string

// inNode reads payloads of a kind: "order" or "shape".
func inNode(tb testing.TB, spec, kind string, event []byte, want int64) turns.Contender {
	tb.Helper()
	file := filepath.Join(tb.TempDir(), "event.json")
	must(tb, os.WriteFile(file, event, 0o600))
	node := exec.CommandContext(tb.Context(), "node", "--single-threaded", "-e", referenceScript, file, spec, kind)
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

func contenders(tb testing.TB, w workload) (names []string, all []turns.Contender) {
	tb.Helper()
	event, sum := w.build(tb)
	for _, r := range readers {
		names, all = append(names, r.name), append(all, inGo(tb, r.of(w.format), event, sum))
	}
	return append(names, "library", "node"), append(all, inGo(tb, libraryAlone(tb, w.format, event), event, sum), inNode(tb, orderSpec(tb, w.format), "order", event, sum))
}

// A contender fails the test if it finds the wrong sum.
func TestAllReadTheSameRecords(t *testing.T) {
	for _, format := range formats {
		_, all := contenders(t, workload{format, 9, 2, 200, nonASCII})
		for _, run := range all {
			run(0)
		}
	}
}

func workloads() (all []workload) {
	for _, format := range formats {
		for _, lines := range []int{0, 2} {
			for _, records := range []int{1, 100, 10_000} {
				all = append(all, workload{format, records, lines, 200, usual})
			}
		}
		all = append(all, workload{format, 500, 40, 8000, usual})
		for _, t := range []twist{nonASCII, manyHeaders, manyPartitions} {
			all = append(all, workload{format, 3000, 0, 200, t})
		}
	}
	return all
}

const turn, nodeWarmUp = 40 * time.Millisecond, time.Second

// BenchmarkSideBySide has the contenders take turns on one core.
func BenchmarkSideBySide(b *testing.B) {
	for _, w := range workloads() {
		b.Run(w.String(), func(b *testing.B) {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
			names, all := contenders(b, w)
			all[len(all)-1](nodeWarmUp)
			rates := turns.Take(b, turn, names, all)
			for _, name := range names {
				b.ReportMetric(rates.Of(name)*float64(w.records)/1000, name+"-krec/s")
			}
			for _, peer := range names[2:] {
				b.ReportMetric(rates.Ratio("typed", peer), "typed/"+peer)
			}
			b.ReportMetric(rates.Ratio("library", "sonic"), "library/sonic")
			b.ReportMetric(rates.Ratio("library", "node"), "library/node")
			b.ReportMetric(rates.Ratio("dynamic", "node"), "dynamic/node")
		})
	}
}

// BenchmarkShapesSideBySide is the same for the dynamic path on wide and deep schemas.
func BenchmarkShapesSideBySide(b *testing.B) {
	for _, format := range formats {
		for _, j := range shapes(format) {
			b.Run(j.name, func(b *testing.B) {
				defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
				const sum = 2 * shapedRecords // of each first field and key's length
				event, spec := j.build(b)
				read := readDynamic(codecOf(b, spec), func(v value.Value) int64 {
					n, _ := v.Get("field0").Int64()
					return n
				})
				node := inNode(b, spec, "shape", event, sum)
				node(nodeWarmUp)
				rates := turns.Take(b, turn, []string{"dynamic", "node"}, []turns.Contender{inGo(b, read, event, sum), node})
				b.ReportMetric(rates.Of("dynamic")*shapedRecords/1000, "dynamic-krec/s")
				b.ReportMetric(rates.Ratio("dynamic", "node"), "dynamic/node")
			})
		}
	}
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
