package job_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz"
	"github.com/kafkaparity/kafkaparity/fuzz/shape"
	"github.com/kafkaparity/kafkaparity/internal/job"
	"github.com/kafkaparity/kafkaparity/reference/pin/pintest"
)

// roundTripWorker is the usual way to ask a reference: a long-lived process, one
// small case a round trip. It does the least it can. It resets no state, keeps
// one compiled Protobuf type, and nothing is generated or compared.
const roundTripWorker = `
const { kafkaConsumer } = require('@aws-lambda-powertools/kafka');
const type = require('protobufjs').parse(process.argv[1]).root.lookupType('Order');
const schema = process.argv[2];
const configs = { consumer: undefined, json: { type: 'json' }, avro: { type: 'avro', schema }, protobuf: { type: 'protobuf', schema: type } };
const read = ({ records: [r] }) => JSON.stringify([r.key, r.value, r.headers]);
require('readline').createInterface({ input: process.stdin }).on('line', async (line) => {
  const { suite, event } = JSON.parse(line);
  process.stdout.write((await kafkaConsumer(read, { value: configs[suite] })(event)) + '\n');
});`

// The small case is one record of about 200 bytes, with two headers.
const (
	orderProto = `syntax = "proto3"; message Order { int64 id = 1; string customer = 2; string note = 3; int32 count = 4; bool paid = 5; repeated string tags = 6; }`
	orderAvro  = `{"type":"record","name":"Order","fields":[{"name":"id","type":"long"},{"name":"customer","type":"string"},{"name":"note","type":"string"},
		{"name":"count","type":"int"},{"name":"paid","type":"boolean"},{"name":"tags","type":{"type":"array","items":"string"}}]}`
)

// orderPayloads are in the order of the suites.
func orderPayloads() []string {
	name, note := strings.Repeat("n", 60), strings.Repeat("t", 120)
	return []string{
		name + note,
		`{"id":7,"customer":"` + name[:20] + `","note":"` + note + `","count":3,"paid":true,"tags":["ab"]}`,
		"\x0e\x78" + name + "\xf0\x01" + note + "\x06\x01\x02\x04ab\x00",
		"\x08\x07\x12\x3c" + name + "\x1a\x78" + note + "\x20\x03\x28\x01\x32\x02ab",
	}
}

func roundTripRate(b *testing.B, span time.Duration) float64 {
	b.Helper()
	command := exec.CommandContext(b.Context(), "node", "-e", roundTripWorker, orderProto, orderAvro)
	command.Dir = pintest.Dir(b)
	in, _ := command.StdinPipe()
	out, _ := command.StdoutPipe()
	if err := command.Start(); err != nil {
		b.Fatal(err)
	}
	defer command.Wait() //nolint:errcheck // it has answered every case by then
	defer in.Close()
	var lines []string
	for i, payload := range orderPayloads() {
		event := shape.Event(`{"key":"aw==","headers":[{"source":[97,112,105]},{"attempt":[49]}],"valueSchemaMetadata":{},"value":` + shape.Quote([]byte(payload)) + "}")
		lines = append(lines, fmt.Sprintf(`{"suite":%q,"event":%s}`+"\n", diff.ConsumerSuites()[i], event))
	}
	answers := bufio.NewReader(out)
	ask := func(span time.Duration) (n int) {
		for started := time.Now(); time.Since(started) < span; n++ {
			_, _ = io.WriteString(in, lines[n%len(lines)])
			if answer, err := answers.ReadBytes('\n'); err != nil || !json.Valid(answer) {
				b.Fatalf("the worker answered %q, %v", answer, err)
			}
		}
		return n
	}
	ask(time.Second) // for the compiler to warm up
	return float64(ask(span)) / span.Seconds()
}

// BenchmarkCampaign runs the worker before and after the campaign, and holds the campaign to its better rate: go test ./internal/job -run - -bench Campaign
func BenchmarkCampaign(b *testing.B) {
	var baseline, campaign float64
	for b.Loop() {
		baseline = roundTripRate(b, 5*time.Second)
		report := job.Fuzz(b.Context(), comparison(b, ""), job.Search{Campaign: &fuzz.Campaign{Seed: 1, Time: 30 * time.Second, Shards: 1, Suites: diff.ConsumerSuites()}})
		if report.ExitCode() != diff.ExitClean {
			b.Fatal(render(report))
		}
		campaign = float64(report.Compared) / report.Fuzz.Seconds
		baseline = max(baseline, roundTripRate(b, 5*time.Second))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(baseline, "round-trips/s")
	b.ReportMetric(campaign, "records/s")
	b.ReportMetric(campaign/baseline, "ratio")
}
