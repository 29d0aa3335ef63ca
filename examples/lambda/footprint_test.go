//go:build linux

package examples

import (
	"context"
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/kafkaparity/kafkaparity/examples/lambda/protobuf/shop"
)

// BenchmarkFootprint measures each handler as a process: its size, the time from
// its start to its first answer, and its peak memory over events of 6 MB.
func BenchmarkFootprint(b *testing.B) {
	const starts, largeEvents = 41, 10
	customer := strings.Repeat("c", 270)
	asJSON := fmt.Appendf(nil, `{"id":7,"customer":%q}`, customer[:250])
	asProtobuf, err := proto.Marshal(&shop.Order{Id: 7, Customer: customer})
	must(b, err)
	for _, h := range []struct {
		name    string
		payload []byte
	}{{"testdata/ordinary", asJSON}, {"json", asJSON}, {"avro", avroOrder(1, 7, customer[:260])}, {"protobuf", asProtobuf}} {
		b.Run(path.Base(h.name), func(b *testing.B) {
			binary := buildHandler(b, h.name, runtime.GOARCH)
			var times []time.Duration
			var peak int
			for b.Loop() {
				for range starts {
					first, _ := run(b, binary, eventOf(1, h.payload), 1)
					times = append(times, first)
				}
				_, peak = run(b, binary, eventOf(10_000, h.payload), largeEvents)
			}
			slices.Sort(times)
			file, err := os.Stat(binary)
			must(b, err)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(file.Size())/1e6, "binary-MB")
			b.ReportMetric(times[len(times)/2].Seconds()*1e3, "cold-start-ms")
			b.ReportMetric(float64(len(eventOf(10_000, h.payload)))/1e6, "event-MB")
			b.ReportMetric(float64(peak)/1e6, "peak-MB")
		})
	}
}

func eventOf(count int, payload []byte) string {
	records := make([]string, count)
	for i := range records {
		records[i] = fmt.Sprintf(`{"topic":"orders","partition":0,"offset":%d,"timestamp":1760000000000,"timestampType":"CREATE_TIME","key":"MTIzNDU2Nzg=","value":%q,`+
			`"headers":[{"trace":[48,49,50,51,52,53,54,55,56,57,97,98,99,100,101,102]},{"source":[119,101,98]}]}`, i, base64.StdEncoding.EncodeToString(payload))
	}
	return `{"eventSource":"aws:kafka","records":{"orders-0":[` + strings.Join(records, ",") + `]}}`
}

// run stands in for Lambda's runtime API, since the emulator's own start would hide the handler's.
func run(b *testing.B, binary, event string, invocations int) (firstAnswer time.Duration, peakBytes int) {
	b.Helper()
	events, answers := make(chan string, invocations), make(chan string, invocations)
	for range invocations {
		events <- event
	}
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			body, _ := io.ReadAll(r.Body)
			answers <- string(body)
			w.WriteHeader(http.StatusAccepted)
			return
		}
		select {
		case event := <-events:
			w.Header().Set("Lambda-Runtime-Aws-Request-Id", "1")
			w.Header().Set("Lambda-Runtime-Deadline-Ms", strconv.FormatInt(time.Now().Add(time.Minute).UnixMilli(), 10))
			_, _ = io.WriteString(w, event) // a handler that has gone gives no answer
		case <-r.Context().Done():
		}
	}))
	defer api.Close()
	ctx, stop := context.WithTimeout(b.Context(), time.Minute)
	command := exec.CommandContext(ctx, binary)
	command.Env = []string{"AWS_LAMBDA_RUNTIME_API=" + api.Listener.Addr().String()}
	started := time.Now()
	must(b, command.Start())
	defer func() {
		stop()
		_ = command.Wait() // it was killed
	}()
	for i := range invocations {
		select {
		case answer := <-answers:
			if answer != "null" && answer != `{"batchItemFailures":[]}` {
				b.Fatalf("the handler answered %.300s", answer)
			}
		case <-ctx.Done():
			b.Fatal("the handler gave no answer")
		}
		if i == 0 {
			firstAnswer = time.Since(started)
		}
	}
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", command.Process.Pid))
	must(b, err)
	_, highWater, _ := strings.Cut(string(status), "VmHWM:")
	_, err = fmt.Sscan(highWater, &peakBytes)
	must(b, err)
	return firstAnswer, peakBytes << 10
}
