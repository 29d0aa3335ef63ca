package project

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz/gen"
	"github.com/kafkaparity/kafkaparity/impl/codec/frame"
	"github.com/kafkaparity/kafkaparity/impl/consumer"
	"github.com/kafkaparity/kafkaparity/internal/input"
)

// eventsPrefix begins the name of each case that holds the user's real records.
const eventsPrefix = "own/events/"

// Cases returns the user's case files, each topic's events, and payloads generated from each topic's schemas.
func (p *Project) Cases() (cases []*diff.Case, err error) {
	for _, name := range p.caseFiles {
		path := filepath.Join(p.Dir, name)
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		file, err := diff.ParseCaseFile(text)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		file.Case.Name = "own/" + strings.TrimSuffix(name, ".json")
		cases = append(cases, file.Case)
	}
	for _, name := range slices.Sorted(maps.Keys(p.topics)) {
		more, err := p.topicCases(name, p.topics[name])
		if err != nil {
			return nil, fmt.Errorf("topic %s in %s: %w", name, filepath.Join(p.Dir, "config.yaml"), err)
		}
		cases = append(cases, more...)
	}
	return cases, nil
}

func (p *Project) topicCases(name string, t topic) (cases []*diff.Case, err error) {
	const casesPerSchema, recordsPerCase = 32, 64
	base := diff.Case{}
	for _, side := range []struct {
		read diff.Read
		spec string
	}{{diff.ReadKey, t.Key}, {diff.ReadValue, t.Value}} {
		field, err := p.field(side.spec, t.Framing)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", side.read, err)
		}
		*base.Field(side.read) = field
		for i := uint64(0); i < casesPerSchema && field.Schema != ""; i++ {
			c := gen.Records(gen.FromSeed(1, i), field, recordsPerCase, gen.Limits)
			c.Name = fmt.Sprintf("own/schemas/%s/%s-%d", name, side.read, i)
			cases = append(cases, c)
		}
	}
	base.Suite = diff.Suite(cmp.Or(base.Value.Type, base.Key.Type, string(diff.Consumer)))
	for _, pattern := range t.Events {
		paths, err := filepath.Glob(p.path(pattern))
		if err != nil || len(paths) == 0 {
			return nil, fmt.Errorf("no file matches %s", p.path(pattern))
		}
		for _, path := range paths {
			if err := input.Events(context.Background(), path, nil, consumer.New(consumer.Config{}), func(event input.Event) error {
				c := base
				c.Name, c.Event = eventsPrefix+name+"/"+filepath.Base(path)+event.Place, string(event.Text)
				cases = append(cases, &c)
				return nil
			}); err != nil {
				return nil, err
			}
		}
	}
	return cases, nil
}

func (p *Project) field(spec, framing string) (diff.Field, error) {
	format, err := frame.ParseFormat(framing)
	if err != nil {
		return diff.Field{}, err
	}
	if kind, path, ok := strings.Cut(spec, ":"); ok {
		spec = kind + ":" + p.path(strings.TrimSpace(path))
	}
	field, err := input.Field(cmp.Or(spec, "text"), format)
	if err != nil {
		return field, err
	}
	field.Generated = field.Type == "protobuf" && p.Module != ""
	return field, input.CheckSchema(field)
}

// IsEvent reports whether a case holds the user's real records.
func IsEvent(c *diff.Case) bool { return strings.HasPrefix(c.Name, eventsPrefix) }

// Withhold returns the report without any value from the user's own events.
func (p *Project) Withhold(r *diff.Report) *diff.Report {
	if !slices.ContainsFunc(slices.Collect(maps.Values(p.topics)), func(t topic) bool { return len(t.Events) > 0 }) {
		return r
	}
	kept, bare := *r, r.WithoutPayloads()
	// These can tell of an event that has no difference at all.
	kept.Sample, kept.Incomplete = bare.Sample, bare.Incomplete
	kept.Findings, kept.Explained = slices.Clone(r.Findings), slices.Clone(r.Explained)
	for i, f := range r.Findings {
		if f.Case != nil && IsEvent(f.Case) {
			kept.Findings[i], kept.Withheld = bare.Findings[i], true
		}
	}
	for i, e := range r.Explained {
		explained := *e
		explained.Places, kept.Explained[i] = slices.Clone(e.Places), &explained
		for j, place := range e.Places {
			if strings.HasPrefix(place.Case, eventsPrefix) {
				explained.Places[j], kept.Withheld = bare.Explained[i].Places[j], true
			}
		}
	}
	return &kept
}
