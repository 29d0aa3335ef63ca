package main

import (
	"fmt"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz"
)

// progress draws a bar on a terminal, and nothing anywhere else.
func progress() func(done, total int) {
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return nil
	}
	bar := progressbar.NewOptions(1, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription("comparing"),
		progressbar.OptionShowCount(), progressbar.OptionClearOnFinish(), progressbar.OptionThrottle(50*time.Millisecond))
	return func(done, total int) {
		bar.ChangeMax(total)
		_ = bar.Set(done) // the bar is not worth failing for
	}
}

// liveCounts shows a campaign's totals on a terminal, and nothing anywhere else.
func liveCounts(campaign *fuzz.Campaign) (show func(diff.FuzzTotals), erase func()) {
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return nil, func() {}
	}
	bar := progressbar.NewOptions(-1, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetSpinnerChangeInterval(0),
		progressbar.OptionThrottle(200*time.Millisecond))
	return func(t diff.FuzzTotals) {
		bar.Describe(fmt.Sprintf("%d records, %.0f/s, %d behaviours, %d findings", t.Compared, float64(t.Compared)/max(t.Seconds, 0.1), t.Behaviours, campaign.Triage.Len()))
	}, func() { _ = bar.Clear() }
}
