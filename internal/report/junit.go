package report

import (
	"encoding/xml"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/kafkaparity/kafkaparity/diff"
)

type junitCounts struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
}

type junitRun struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Time   float64       `xml:"time,attr"`
	Suites []*junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	junitCounts
	Skipped int         `xml:"skipped,attr"`
	Cases   []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Failure *junitOutcome `xml:"failure"`
	Error   *junitOutcome `xml:"error"`
	Skipped *junitOutcome `xml:"skipped"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitOutcome struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

func (run *junitRun) add(suite string, c junitCase) {
	i := slices.IndexFunc(run.Suites, func(s *junitSuite) bool { return s.Name == suite })
	if i < 0 {
		i, run.Suites = len(run.Suites), append(run.Suites, &junitSuite{Name: suite})
	}
	s := run.Suites[i]
	c.Class = "parity." + suite
	if s.Cases = append(s.Cases, c); c.Skipped != nil {
		s.Skipped++
	}
	for _, counts := range []*junitCounts{&run.junitCounts, &s.junitCounts} {
		if counts.Tests++; c.Failure != nil {
			counts.Failures++
		} else if c.Error != nil {
			counts.Errors++
		}
	}
}

// writeJUnit names each test the same way in every run, so that CI can follow its history.
func writeJUnit(w io.Writer, r *diff.Report) error {
	run := junitRun{Name: "parity " + r.Command, Time: r.Seconds}
	for _, s := range r.Suites {
		if s.Equal+s.Explained > 0 {
			run.add(string(s.Suite), junitCase{Name: "cases with nothing unexplained", Output: fmt.Sprintf("%d equal and %d explained, of %d", s.Equal, s.Explained, s.Cases)})
		}
	}
	for _, reason := range slices.Sorted(maps.Keys(r.Skipped)) {
		run.add("run", junitCase{Name: diff.Printable(reason), Skipped: &junitOutcome{Message: count(r.Skipped[reason], "case")}})
	}
	for _, f := range r.Listed() {
		c := junitCase{Name: f.ID}
		if f.State == diff.StateGone {
			c.Output = "The baseline has this finding, and this run did not meet it."
		} else {
			c.Failure = &junitOutcome{Message: headline(f), Text: f.Detail()}
		}
		run.add(string(f.Suite), c)
	}
	for _, id := range r.Stale {
		run.add("ledger", junitCase{Name: id, Failure: &junitOutcome{Message: "stale: its witness no longer diverges that way"}})
	}
	whole := junitCase{Name: "complete"}
	if !r.Complete {
		whole.Error = &junitOutcome{Message: "the run is incomplete", Text: lines(r.Incomplete)}
	}
	whole.Output = lines(r.Notes)
	run.add("run", whole)
	text, err := xml.MarshalIndent(run, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	}
	return err
}
