//go:build unix

package consumer

import (
	"bytes"
	_ "embed"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/kafkaparity/kafkaparity/bench/internal/turns"
	"github.com/kafkaparity/kafkaparity/reference/pin/pintest"
)

//go:embed decode.js
var decodeScript string

func buildParity(tb testing.TB) string {
	tb.Helper()
	parity := filepath.Join(tb.TempDir(), "parity")
	output(tb, "../..", "go", "build", "-o", parity, "./cmd/parity")
	return parity
}

func output(tb testing.TB, dir string, command ...string) []byte {
	tb.Helper()
	var said bytes.Buffer
	process := exec.CommandContext(tb.Context(), command[0], command[1:]...)
	process.Dir, process.Stderr = dir, &said
	out, err := process.Output()
	if err != nil {
		tb.Fatalf("%s: %v\n%.2000s%s", command[0], err, out, &said)
	}
	return out
}

// asProcess times a command by the clock, with its output going nowhere.
func asProcess(tb testing.TB, dir string, command ...string) turns.Contender {
	tb.Helper()
	return turns.ByClock(func() {
		process := exec.CommandContext(tb.Context(), command[0], command[1:]...)
		process.Dir = dir
		must(tb, process.Run())
	})
}

// BenchmarkDecode times `parity decode` and `parity check` as whole processes, beside a Node script that prints what decode does.
func BenchmarkDecode(b *testing.B) {
	parity, reference := buildParity(b), pintest.Dir(b)
	for _, format := range formats {
		for _, j := range append([]job{
			orders(workload{format, 1, 2, 200, usual}), orders(workload{format, 10_000, 2, 200, usual}), orders(workload{format, 500, 40, 8000, usual}),
			orders(workload{format, 10_000, 0, 200, nonASCII}), orders(workload{format, 3000, 0, 200, manyHeaders}),
		}, shapes(format)...) {
			b.Run(j.name, func(b *testing.B) {
				event, spec := j.build(b)
				file := filepath.Join(b.TempDir(), "event.json")
				must(b, os.WriteFile(file, event, 0o600))
				decode, node := []string{parity, "decode", file, "--value", spec}, []string{"node", "-e", decodeScript, file, spec}
				if ours, theirs := output(b, reference, decode...), output(b, reference, node...); !bytes.Equal(ours, theirs) {
					b.Fatalf("parity printed\n%.500s\nand Node\n%.500s", ours, theirs)
				}
				rates := turns.Take(b, 0, []string{"decode", "node", "check"}, []turns.Contender{
					asProcess(b, reference, decode...), asProcess(b, reference, node...), asProcess(b, reference, parity, "check", file, "--value", spec),
				})
				b.ReportMetric(1000/rates.Of("decode"), "decode-ms")
				b.ReportMetric(1000/rates.Of("check"), "check-ms")
				b.ReportMetric(rates.Ratio("decode", "node"), "decode/node")
				b.ReportMetric(rates.Ratio("check", "node"), "check/node")
			})
		}
	}
}

// BenchmarkStart times the shortest command, beside Node's.
func BenchmarkStart(b *testing.B) {
	rates := turns.Take(b, 200*time.Millisecond, []string{"parity", "node"}, []turns.Contender{
		asProcess(b, "", buildParity(b), "--version"), asProcess(b, "", "node", "-e", ""),
	})
	b.ReportMetric(1000/rates.Of("parity"), "ms")
	b.ReportMetric(rates.Ratio("parity", "node"), "x-node")
}

// BenchmarkJobs times the commands that have no peer.
func BenchmarkJobs(b *testing.B) {
	parity := buildParity(b)
	for _, command := range [][]string{
		{"run"}, {"run", "--oracle=captured"}, {"run", "--oracle=goja"}, {"broker", "check"}, {"gate", "--time=1s", "--candidate", pintest.Dir(b)},
	} {
		b.Run(strings.Join(command[:min(len(command), 2)], " "), func(b *testing.B) {
			for b.Loop() {
				output(b, b.TempDir(), append([]string{parity}, command...)...)
			}
		})
	}
}
