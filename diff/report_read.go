package diff

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// ParseReport reads the text of a report.json.
func ParseReport(text []byte) (*Report, error) {
	r := new(Report)
	switch err := Unmarshal(text, r); {
	case r.Format > ReportFormat:
		return nil, fmt.Errorf("format %d is not one that this release reads (%d)", r.Format, ReportFormat)
	case err != nil:
		return nil, fmt.Errorf("this is not a whole report: %w", err)
	case r.Format < 1 || r.Command == "":
		return nil, errors.New("this is not a report: it has no format or no command")
	case r.Sample != nil && (len(r.Sample.Hashes)%8 != 0 || r.Sample.Level < 0 || r.Sample.Level > 63), r.Fuzz != nil && len(r.Fuzz.FirstMet)%sightingBytes != 0:
		return nil, errors.New("the report's sample or firstMet is damaged")
	case slices.Contains(r.Explained, nil):
		return nil, errors.New("the report has an empty entry under explained")
	}
	// An id becomes a file's name.
	plainID := regexp.MustCompile(`^\w[\w.-]*$`)
	findings := r.Findings
	if r.Baseline != nil {
		findings = slices.Concat(findings, r.Baseline.Gone)
	}
	for _, f := range findings {
		if f == nil || !plainID.MatchString(f.ID) {
			return nil, errors.New("the report has a finding whose id is missing, or is more than letters, digits, dots and hyphens")
		}
		f.splitPath()
	}
	for _, e := range r.Explained {
		for i := range e.Places {
			e.Places[i].splitPath()
		}
	}
	return r, nil
}

// splitPath recovers the step and the way on from it, which only Path stores.
func (d *Difference) splitPath() {
	var end int
	if strings.HasPrefix(d.Path, "records[") {
		end = strings.IndexByte(d.Path, ']') + 1
		for _, read := range []Read{ReadKey, ReadValue, ReadHeaders} {
			if rest, ok := strings.CutPrefix(d.Path[end:], "."+string(read)); ok && (rest == "" || strings.ContainsAny(rest[:1], ".[(#")) {
				end = len(d.Path) - len(rest)
				break
			}
		}
	} else {
		end = strings.IndexAny(d.Path+".", ".[(#")
	}
	if d.at, d.inner = d.Path[:end], d.Path[end:]; strings.HasPrefix(d.inner, "#") {
		d.inner = strings.TrimLeft(d.inner, "#0123456789")
	}
	if d.beside() && !strings.Contains(d.inner, ")") {
		d.inner = ""
	}
}
