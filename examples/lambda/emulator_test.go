//go:build linux

package examples

import (
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/kafkaparity/kafkaparity/broker"
)

// A function is a handler under the Runtime Interface Emulator.
type function struct {
	url, log string
}

func freeAddress(tb testing.TB) (address string, release func() error) {
	tb.Helper()
	listener, err := new(net.ListenConfig).Listen(tb.Context(), "tcp", "127.0.0.1:0")
	must(tb, err)
	return listener.Addr().String(), listener.Close
}

func deploy(t *testing.T, name string) function {
	t.Helper()
	emulator := build(t, ".", "github.com/aws/aws-lambda-runtime-interface-emulator/cmd/aws-lambda-rie", runtime.GOARCH)
	handler := buildHandler(t, name, runtime.GOARCH)
	output, err := os.Create(filepath.Join(t.TempDir(), "log"))
	must(t, err)
	defer output.Close()
	// Without both addresses, the emulator listens on every interface.
	invokeAddress, releaseInvoke := freeAddress(t)
	runtimeAddress, releaseRuntime := freeAddress(t)
	must(t, releaseInvoke())
	must(t, releaseRuntime())
	command := exec.CommandContext(t.Context(), emulator, "--log-level", "error",
		"--runtime-interface-emulator-address", invokeAddress, "--runtime-api-address", runtimeAddress, handler)
	command.Env, command.Stdout, command.Stderr = []string{"TZ=UTC"}, output, output
	command.Cancel = func() error { return command.Process.Signal(syscall.SIGTERM) } // so that it ends the handler too
	command.WaitDelay = 10 * time.Second
	must(t, command.Start())
	t.Cleanup(func() { _ = command.Wait() }) // the test's context has ended it
	must(t, broker.Await(t.Context(), time.Minute, "the emulator", func(ctx context.Context) error {
		conn, err := new(net.Dialer).DialContext(ctx, "tcp", invokeAddress)
		if err != nil {
			return err
		}
		return conn.Close()
	}))
	return function{"http://" + invokeAddress + "/2015-03-31/functions/function/invocations", output.Name()}
}

// lines returns what the function has printed that contains any of words.
func (f function) lines(t *testing.T, words ...string) (found []string) {
	t.Helper()
	text, err := os.ReadFile(f.log)
	must(t, err)
	for line := range strings.Lines(string(text)) {
		if slices.ContainsFunc(words, func(word string) bool { return strings.Contains(line, word) }) {
			found = append(found, strings.TrimSpace(line))
		}
	}
	return found
}

// A report is how Lambda tells of an error.
type report struct{ ErrorType, ErrorMessage string }

func (f function) invoke(t *testing.T, event string) (r report) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, f.url, strings.NewReader(event))
	must(t, err)
	response, err := http.DefaultClient.Do(request)
	must(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	must(t, err)
	if err := json.Unmarshal(body, &r); err != nil {
		t.Fatalf("the emulator answered %q", body)
	}
	return r
}

func TestErrorTypesAsLambdaReportsThem(t *testing.T) {
	event := func(members string) string {
		return `{"records":{"orders-2":[{"topic":"orders","partition":2,"offset":9,` + members + `}]}}`
	}
	const position = `topic "orders", partition 2, offset 9`
	functions := map[string]function{
		"json": deploy(t, "json"), "protobuf": deploy(t, "protobuf"), "text": deploy(t, "testdata/text"), "oneschema": deploy(t, "testdata/oneschema"),
	}
	for _, row := range []struct{ function, event, errorType, mentions string }{
		{"json", `{"Records":[]}`, "KafkaConsumerError", "not a valid MSKEvent"},
		{"json", event(`"value":"ew=="`), "KafkaConsumerDeserializationError", position},
		{"json", event(`"value":"Ag==","valueSchemaMetadata":{"dataFormat":"AVRO","schemaId":"1"}`), "KafkaConsumerDeserializationError", "EventRecordFormat"},
		{"json", event(`"value":"!"`), "InputError", position},
		{"protobuf", event(`"value":"CAE="`), "KafkaConsumerParserError", position},
		{"text", event(`"value":"cGFuaWM="`), "PanicError", position},
		{"oneschema", event(`"value":"Ag==","valueSchemaMetadata":{"schemaId":"3"}`), "KafkaConsumerMissingSchemaError", position},
	} {
		if got := functions[row.function].invoke(t, row.event); got.ErrorType != row.errorType || !strings.Contains(got.ErrorMessage, row.mentions) {
			t.Errorf("%s: got %+v, want a %s that mentions %s", row.event, got, row.errorType, row.mentions)
		}
	}
}
