package diff

import (
	"regexp"
	"slices"
)

// Verbatim marks what a program printed, inside an error's message. It may hold a
// record's values, so [Report.WithoutPayloads] takes it out.
func Verbatim(text string) string { return "«" + text + "»" }

// verbatim is greedy, since the text can hold the marks too.
var verbatim = regexp.MustCompile(`(?s)«.*»`)

// WithoutPayloads returns a copy that holds no value from any record.
func (r *Report) WithoutPayloads() *Report {
	bare := *r
	// A hash would let a reader confirm a guess at a record.
	bare.Findings, bare.Explained, bare.Baseline, bare.Sample, bare.Withheld = nil, nil, nil, nil, true
	bare.Incomplete = slices.Clone(r.Incomplete)
	for i, reason := range r.Incomplete {
		bare.Incomplete[i] = verbatim.ReplaceAllLiteralString(reason, Verbatim("withheld"))
	}
	for _, f := range r.Findings {
		finding := *f
		finding.Divergence, finding.Sides, finding.Input, finding.Payload, finding.Case = f.withoutPayloads(), nil, "", nil, nil
		bare.Findings = append(bare.Findings, &finding)
	}
	for _, e := range r.Explained {
		explained := *e
		explained.Places = slices.Clone(e.Places)
		for i, place := range e.Places {
			explained.Places[i].Divergence = place.withoutPayloads()
		}
		bare.Explained = append(bare.Explained, &explained)
	}
	return &bare
}

// withoutPayloads also cuts the path at the read, since a map's keys are data.
func (d Divergence) withoutPayloads() Divergence {
	d.Path, d.inner, d.Subject, d.Other, d.seen = d.at, "", "", "", nil
	return d
}
