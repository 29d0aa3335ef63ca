package source

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json/v2"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"
)

// A FunctionError is a failure of the function's own, which Lambda answers by retrying.
type FunctionError struct {
	Type    string `json:"errorType"`
	Message string `json:"errorMessage"`
}

func (e *FunctionError) Error() string {
	return fmt.Sprintf("%.300s", strings.Trim(e.Type+": "+e.Message, ": "))
}

// emulatorPath is where the Runtime Interface Emulator takes invocations.
const emulatorPath = "/2015-03-31/functions/function/invocations"

// An Endpoint is a function's invoke URL. Requests to it are not signed.
type Endpoint struct {
	url    *url.URL
	client http.Client
}

// NewEndpoint takes a URL, which with no path is that of the Runtime Interface Emulator.
func NewEndpoint(address string) (*Endpoint, error) {
	u, err := url.Parse(strings.TrimSpace(address))
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" {
		return nil, fmt.Errorf("want an http or https URL, such as http://127.0.0.1:9000%s", emulatorPath)
	}
	u.Path = cmp.Or(u.Path, emulatorPath)
	return &Endpoint{u, http.Client{
		Timeout: 15*time.Minute + 10*time.Second, // no function runs longer
		// Records go where the user said, and nowhere else.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}, nil
}

// Invoke is for [Feeder.Invoke].
func (e *Endpoint) Invoke(ctx context.Context, event []byte) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, e.url.String(), bytes.NewReader(event))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := e.client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, MaxBytes+1))
	if err != nil {
		return nil, err
	}
	// The emulator sets no header on a failure: only the body tells.
	var failure FunctionError
	described := json.Unmarshal(body, &failure) == nil && failure != FunctionError{}
	switch status := response.StatusCode; {
	case status != http.StatusOK && status != http.StatusBadGateway:
		return nil, fmt.Errorf("%s answered %s, which is no function's result: %.200s", e.url.Redacted(), response.Status, bytes.TrimSpace(body))
	case len(body) > MaxBytes:
		return nil, &FunctionError{Message: "the response is over 6 MB"}
	case described:
		return nil, &failure
	case status == http.StatusBadGateway, response.Header.Get("X-Amz-Function-Error") != "", bytes.HasPrefix(body, []byte("Task timed out after ")):
		return nil, &FunctionError{Message: cmp.Or(string(bytes.TrimSpace(body)), response.Status)}
	}
	return body, nil
}
