package source_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/aws/aws-lambda-go/events"

	"github.com/kafkaparity/kafkaparity/broker/source"
)

func TestFailuresAreHandledAsTheMappingSays(t *testing.T) {
	p := newTopic(t, 4)
	type handler func(call int, offsets []int64) (string, error)
	failure := &source.FunctionError{Message: "no"}
	poisoned := func(_ int, offsets []int64) (string, error) {
		if slices.Contains(offsets, 2) {
			return "", failure
		}
		return "null", nil
	}
	responding := func(responses ...string) handler {
		return func(call int, _ []int64) (string, error) { return responses[min(call, len(responses)-1)], nil }
	}
	failing := func(identifiers ...string) string {
		return `{"batchItemFailures":[{"itemIdentifier":` + strings.Join(identifiers, `},{"itemIdentifier":`) + `}]}`
	}
	const one, three, all = `{"partition":"t-0","offset":1}`, `{"partition":"t-0","offset":3}`, "[0 1 2 3]"
	partial := source.Feeder{Retries: 1, PartialResponses: true}
	for why, c := range map[string]struct {
		feeder    source.Feeder
		handle    handler
		calls     string
		discarded int
		logged    string
	}{
		"the whole batch is retried until it succeeds": {source.Feeder{Retries: -1}, func(call int, _ []int64) (string, error) {
			return "", map[bool]error{true: failure}[call < 2]
		}, all + all + all, 0, "retry 2"},
		"the first attempt is no retry":     {source.Feeder{Retries: 1}, poisoned, all + all, 4, "t-0 offsets 0 to 3 failed: no; discarded"},
		"bisecting finds the record":        {source.Feeder{Retries: 1, Bisect: true}, poisoned, all + "[0 1][2 3][2][2][3]", 1, "t-0 offset 2 failed: no; discarded"},
		"only named records are retried":    {partial, responding(failing(three, one, one), failing(three)), all + "[1 3]", 1, "1 of 2 records"},
		"null is success":                   {partial, responding("null"), all, 0, ""},
		"so is an empty list":               {partial, responding(`{"batchItemFailures":[]}`), all, 0, ""},
		"an unknown offset fails it all":    {partial, responding(failing(`{"partition":"t-0","offset":9}`), "{}"), all + all, 0, "names no record"},
		"so does no offset":                 {partial, responding(failing(`{"partition":"t-0"}`), "{}"), all + all, 0, "names no record"},
		"and SQS's kind of identifier":      {partial, responding(failing(`"t-0-1"`), "{}"), all + all, 0, "names no record"},
		"and a response that is not JSON":   {partial, responding("{"), all + all, 4, "neither null nor"},
		"unasked, the list is only noticed": {source.Feeder{}, responding(failing(one)), all, 0, "which Lambda ignores"},
	} {
		var calls, logged string
		f := c.feeder
		f.Log = func(text string) { logged += text + "\n" }
		f.Invoke = func(_ context.Context, text []byte) ([]byte, error) {
			var event events.KafkaEvent
			if err := json.Unmarshal(text, &event); err != nil {
				return nil, err
			}
			var offsets []int64
			for _, record := range event.Records["t-0"] {
				offsets = append(offsets, record.Offset)
			}
			calls += fmt.Sprint(offsets)
			response, err := c.handle(f.Invocations-1, offsets)
			return []byte(response), err
		}
		err := f.Feed(t.Context(), p.open(t, source.Options{BatchSize: 100}))
		if err != nil || calls != c.calls || f.Discarded != c.discarded || f.Delivered != 4-c.discarded || !strings.Contains(logged, c.logged) {
			t.Errorf("%s: calls %s, want %s; %+v, %v\n%s", why, calls, c.calls, f.Totals, err, logged)
		}
	}
}

func TestEndpointTellsAFunctionsFailureFromItsOwn(t *testing.T) {
	for _, c := range []struct {
		status       int
		header, body string
		want         string
	}{
		{200, "", `{"done":true}`, "success"},
		{200, "", `{"errorMessage":"no","errorType":"TypeError","trace":[]}`, "function"},
		{200, "", "Task timed out after 3.00 seconds", "function"},
		{200, "X-Amz-Function-Error", "{}", "function"},
		{502, "", "", "function"},
		{404, "", "404 page not found", "endpoint"},
		{307, "Location", "", "endpoint"},
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if event := must(io.ReadAll(r.Body)); r.URL.Path != "/2015-03-31/functions/function/invocations" || string(event) != "{}" {
				t.Errorf("%s got %s", r.URL, event)
			}
			if c.header != "" {
				w.Header().Set(c.header, "/Unhandled")
			}
			w.WriteHeader(c.status)
			fmt.Fprint(w, c.body)
		}))
		_, err := must(source.NewEndpoint(server.URL)).Invoke(t.Context(), []byte("{}"))
		server.Close()
		got := "success"
		if errors.As(err, new(*source.FunctionError)) {
			got = "function"
		} else if err != nil {
			got = "endpoint"
		}
		if got != c.want {
			t.Errorf("%d %s: got %s (%v), want %s", c.status, c.body, got, err, c.want)
		}
	}
}
