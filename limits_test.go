package kafkaparity_test

import (
	"os"
	"strings"
	"testing"

	"github.com/dustin/go-humanize"

	"github.com/kafkaparity/kafkaparity/impl/kql"
	"github.com/kafkaparity/kafkaparity/impl/limit"
	"github.com/kafkaparity/kafkaparity/impl/wire"
)

// No oracle shares these, so only the manual says what they should be.
func TestTheLimitsAreThoseOfTheManual(t *testing.T) {
	manual, err := os.ReadFile("docs/limits.md")
	if err != nil {
		t.Fatal(err)
	}
	mib := func(bytes float64) string { return humanize.Ftoa(bytes/(1<<20)) + " MiB" }
	for row, figure := range map[string]string{
		"and so a payload":       mib(limit.DefaultEventBytes) + ";",
		"records and messages":   humanize.Comma(limit.DefaultDepth) + " |",
		"fields of one payload":  humanize.Comma(limit.DefaultItems) + ", and",
		"Glue payload, inflated": mib(limit.DefaultInflatedBytes),
		"record batch, inflated": mib(wire.MaxInflatedBytes),
		"of a record in a batch": humanize.Comma(wire.MaxHeaders) + " |",
		"a KafkaQL statement":    mib(kql.MaxStatementBytes),
	} {
		if !strings.Contains(string(manual), row+" | "+figure) {
			t.Errorf("docs/limits.md has no row %q with %q", row, figure)
		}
	}
}
