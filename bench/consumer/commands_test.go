//go:build unix

package consumer

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/encoding/protowire"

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

// A job is an event and how to read its values.
type job struct {
	name  string
	build func(testing.TB) (event []byte, spec string)
}

func orders(w workload) job {
	return job{w.String(), func(tb testing.TB) ([]byte, string) {
		tb.Helper()
		schemas, err := filepath.Abs("shop")
		must(tb, err)
		event, _ := w.build(tb)
		return event, map[string]string{"json": "json", "avro": "avro:" + schemas + "/order.avsc", "protobuf": "protobuf:" + schemas + "/order.proto:shop.Order"}[w.format]
	}}
}

// shaped has 2,000 records of depth levels, each with width small integers.
func shaped(name, format string, width, depth int) job {
	return job{format + "/" + name, func(tb testing.TB) ([]byte, string) {
		tb.Helper()
		var schema, payload string
		for level := range depth {
			schema, payload = wrap(format, level, width, schema, payload)
		}
		spec, file := format, filepath.Join(tb.TempDir(), "schema")
		switch format {
		case "avro":
			spec += ":" + file
		case "protobuf":
			spec, schema = fmt.Sprintf("%s:%s:L%d", format, file, depth-1), `syntax = "proto3";`+schema
		}
		must(tb, os.WriteFile(file, []byte(schema), 0o600))
		records := make([]string, 2000)
		for i := range records {
			records[i] = fmt.Sprintf(`{"topic":"t","partition":0,"offset":%d,"key":"aw==","value":%q,"headers":[],"valueSchemaMetadata":{}}`, i, base64.StdEncoding.EncodeToString([]byte(payload)))
		}
		return []byte(`{"records":{"t-0":[` + strings.Join(records, ",") + `]}}`), spec
	}}
}

// wrap puts a level around a schema and its payload.
func wrap(format string, level, width int, innerSchema, inner string) (schema, payload string) {
	var fields []string
	var encoded []byte
	for i := range width {
		switch n := 1 + i%60; format {
		case "json":
			fields = append(fields, fmt.Sprintf(`"field%d":%d`, i, n))
		case "avro":
			fields, encoded = append(fields, fmt.Sprintf(`{"name":"field%d","type":"int"}`, i)), append(encoded, byte(2*n))
		default:
			fields = append(fields, fmt.Sprintf("int32 field%d = %d;", i, i+1))
			encoded = append(protowire.AppendTag(encoded, protowire.Number(i+1), protowire.VarintType), byte(n))
		}
	}
	switch format {
	case "json":
		if level > 0 {
			fields = append(fields, `"inner":`+inner)
		}
		return "", "{" + strings.Join(fields, ",") + "}"
	case "avro":
		if level > 0 {
			fields = append(fields, `{"name":"inner","type":`+innerSchema+"}")
		}
		return fmt.Sprintf(`{"type":"record","name":"L%d","fields":[%s]}`, level, strings.Join(fields, ",")), string(encoded) + inner
	}
	if level > 0 {
		fields = append(fields, fmt.Sprintf("L%d inner = %d;", level-1, width+1))
		encoded = protowire.AppendString(protowire.AppendTag(encoded, protowire.Number(width+1), protowire.BytesType), inner)
	}
	return fmt.Sprintf("%s\nmessage L%d { %s }", innerSchema, level, strings.Join(fields, " ")), string(encoded)
}

// BenchmarkDecode times `parity decode` and `parity check` as whole processes, beside a Node script that prints what decode does.
func BenchmarkDecode(b *testing.B) {
	parity, reference := buildParity(b), pintest.Dir(b)
	for _, format := range formats {
		for _, j := range []job{
			orders(workload{format, 1, 2, 200, usual}), orders(workload{format, 10_000, 2, 200, usual}), orders(workload{format, 500, 40, 8000, usual}),
			orders(workload{format, 10_000, 0, 200, nonASCII}), orders(workload{format, 3000, 0, 200, manyHeaders}),
			shaped("wide", format, 200, 1), shaped("deep", format, 3, 30),
		} {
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
