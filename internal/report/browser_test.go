//go:build browser

package report_test

import (
	"cmp"
	"context"
	"encoding/json"
	"flag"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/kafkaparity/kafkaparity/internal/report"
)

var keep = flag.String("keep", "", "leave the report with 1,000 findings in this folder, to look at")

func TestPageInABrowser(t *testing.T) {
	chromium, err := exec.LookPath(cmp.Or(os.Getenv("CHROMIUM"), "chromium"))
	if err != nil {
		t.Fatalf("this test needs Chromium on PATH, or named by CHROMIUM: %v", err)
	}
	dir := cmp.Or(*keep, t.TempDir())
	if err := report.Save(dir, crowded(t)); err != nil {
		t.Fatal(err)
	}
	posted := make(chan map[string]string, 1)
	mux := http.NewServeMux()
	mux.Handle("/report.html", http.FileServer(http.Dir(dir)))
	mux.Handle("/drive.html", http.FileServer(http.Dir("testdata")))
	mux.HandleFunc("POST /seen", func(_ http.ResponseWriter, r *http.Request) {
		var seen map[string]string
		if err := json.NewDecoder(r.Body).Decode(&seen); err != nil {
			t.Error(err)
		}
		posted <- seen
	})
	server := httptest.NewServer(mux)
	defer server.Close()

	ctx, stop := context.WithTimeout(t.Context(), 3*time.Minute)
	defer stop()
	args := append(strings.Fields("--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync"),
		"--user-data-dir="+t.TempDir(), server.URL+"/drive.html")
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	browser := exec.CommandContext(ctx, chromium, args...)
	browser.Cancel, browser.WaitDelay = func() error { return browser.Process.Signal(syscall.SIGTERM) }, 20*time.Second
	ended := make(chan []byte)
	go func() {
		output, _ := browser.CombinedOutput() // it ends by a signal
		ended <- output
	}()
	var seen map[string]string
	select {
	case seen = <-posted:
		stop()
		<-ended
	case output := <-ended:
		t.Fatalf("Chromium ended before the page answered:\n%s", output)
	}
	if wrong := gocmp.Diff(map[string]string{
		"all": "1007: 1,007 of 1,007", "first": "new", "rowsOnOneLine": "true", "plotDrawn": "true",
		"known": "100: 100 of 1,007", "knownAvro": "50: 50 of 1,007", "searched": "1: 1 of 1,007",
		"fromMatrix": "1: 1 of 1,007", "probeHex": "00000000  00 03 ca fe",
		"linkedOpens": "true", "sideBySide": "true", "marked": `"</pre></mark><img src=x`, "pinpointed": "!",
		"title": "FAIL: parity fuzz", "foreignElements": "0", "fetched": "0", "fits": "true", "fitsAPhone": "true",
	}, seen); wrong != "" {
		t.Errorf("(-want +seen)\n%s", wrong)
	}
}
