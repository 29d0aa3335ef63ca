package diff

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/kafkaparity/kafkaparity/impl/limit"
	"github.com/kafkaparity/kafkaparity/impl/quirk"
)

// LedgerFormat is the version of a ledger entry's file.
const LedgerFormat = 1

// An EntryKind says what sort of divergence an entry records, and so how it is matched.
type EntryKind string

// The kinds of entry.
const (
	// EntryQuirk is a defect of the reference. It is matched by its switch.
	EntryQuirk EntryKind = "quirk"
	// EntryLimit is Go refusing what the reference attempts. It is matched by the limit's own error.
	EntryLimit EntryKind = "limit"
	// EntryBoundary is JavaScript-only behaviour. It and the kinds below are matched by a [Match].
	EntryBoundary EntryKind = "boundary"
	// EntryOracle is two oracles disagreeing.
	EntryOracle EntryKind = "oracle"
	// EntryAccepted is a user's own decision.
	EntryAccepted EntryKind = "accepted"
)

// An Entry is one known divergence.
type Entry struct {
	Format int `json:"format"`
	// ID is also the name of the entry's quirk or limit.
	ID   string    `json:"id"`
	Kind EntryKind `json:"kind"`
	Why  string    `json:"why"`
	// Right is "go", "reference", "judge" or "neither"; in an accepted entry, also "subject" or "undecided".
	Right string `json:"right"`
	// Mapping says what to do in Go instead.
	Mapping string `json:"mapping,omitzero"`
	Match   Match  `json:"match,omitzero"`
	// Witness is replayed on every run, which fails if it no longer diverges.
	Witness Case `json:"witness"`
}

// A Match picks out differences. Each list must name the one in hand.
type Match struct {
	// Findings, in an accepted entry, are ids. They stand in place of Suites, Paths, Kinds and Twist.
	Findings []string `json:"findings,omitempty"`
	// Subject names the [Outsider] that the entry is about. Without it, the entry is about Go.
	Subject string  `json:"subject,omitzero"`
	Suites  []Suite `json:"suites,omitempty"`
	// Paths are as [Difference.Where] gives them.
	Paths []string `json:"paths,omitempty"`
	Kinds []Kind   `json:"kinds,omitempty"`
	// Twist must equal the case's.
	Twist string `json:"twist,omitzero"`
	// Oracle, if set, is the only one to which the entry applies.
	Oracle string `json:"oracle,omitzero"`
	// Against, in an oracle entry, may be "judge". Differences from the reference then still count.
	Against Against `json:"against,omitzero"`
	// Flaws, if set, must have one that the judge names in the input.
	Flaws []string `json:"flaws,omitempty"`
	// These, if set, must stand in the case's event or probe, and in the two sides of the difference.
	EventContains     string `json:"eventContains,omitzero"`
	SubjectContains   string `json:"subjectContains,omitzero"`
	ReferenceContains string `json:"referenceContains,omitzero"`
	// ReferenceContainsOneOf is for a reference whose answer depends on its runtime's release.
	ReferenceContainsOneOf []string `json:"referenceContainsOneOf,omitempty"`
	// PayloadContains must all stand in the bytes of the key or value that differs.
	PayloadContains []string `json:"payloadContains,omitempty"`
	// Printed, if set, leaves out cases that compare values and not their printing.
	Printed bool `json:"printed,omitzero"`
}

// A Ledger is every known divergence.
type Ledger []*Entry

// ReadLedger reads the YAML files of a folder, one entry each.
func ReadLedger(dir fs.FS) (Ledger, error) {
	names, err := fs.Glob(dir, "*.y*ml")
	if err != nil {
		return nil, err
	}
	var ledger Ledger
	for _, name := range names {
		entry, err := readEntry(dir, name)
		if err == nil && ledger.Find(entry.ID) != nil {
			err = fmt.Errorf("another entry has the id %q", entry.ID)
		}
		if err != nil {
			return nil, fmt.Errorf("ledger entry %s: %w", name, err)
		}
		ledger = append(ledger, entry)
	}
	return ledger, nil
}

func readEntry(dir fs.FS, name string) (*Entry, error) {
	text, err := fs.ReadFile(dir, name)
	if err != nil {
		return nil, err
	}
	if text, err = yaml.YAMLToJSONStrict(text); err != nil {
		return nil, err
	}
	entry := new(Entry)
	if err := Unmarshal(text, entry); err != nil {
		return nil, err
	}
	entry.Witness.Name = "ledger/" + entry.ID
	return entry, entry.Validate()
}

// Validate returns what is wrong with the entry.
func (e *Entry) Validate() error {
	switch {
	case e.Format != LedgerFormat:
		return fmt.Errorf("format %d is not one that this release reads (%d)", e.Format, LedgerFormat)
	case e.ID == "" || strings.TrimSpace(e.Why) == "":
		return errors.New("an entry needs an id and a why")
	case !slices.Contains([]string{"go", "reference", "judge", "neither"}, e.Right) && (e.Kind != EntryAccepted || e.Right != "subject" && e.Right != "undecided"):
		return fmt.Errorf("right is %q: want go, reference, judge or neither, or in an accepted entry subject or undecided", e.Right)
	case e.Witness.Input() == "" || !slices.Contains(Suites(), e.Witness.Suite):
		return errors.New("an entry needs a witness, with a suite and an event or a probe")
	}
	switch e.Kind {
	case EntryQuirk:
		if q, err := quirk.Parse(e.ID); err != nil || len(q.Names()) != 1 {
			return fmt.Errorf("no quirk is named %q", e.ID)
		}
	case EntryLimit:
	case EntryBoundary, EntryOracle, EntryAccepted:
		switch m := e.Match; {
		case len(m.Findings) > 0 && (e.Kind != EntryAccepted || len(m.Suites)+len(m.Paths)+len(m.Kinds) > 0):
			return errors.New("only an accepted entry can match findings, and then not suites, paths or kinds")
		case m.Against != "" && (m.Against != AgainstJudge || e.Kind != EntryOracle || m.Oracle == ""):
			return errors.New("against can only be judge, in an oracle entry that names its oracle")
		case len(m.Findings) == 0 && (len(m.Suites) == 0 || len(m.Paths) == 0 || len(m.Kinds) == 0):
			return errors.New("match must list suites, paths and kinds: there are no wildcards")
		}
	default:
		return fmt.Errorf("unknown kind %q", e.Kind)
	}
	return nil
}

// For returns the entries that apply when the TypeScript reference is the oracle of that name.
func (l Ledger) For(oracle string) Ledger {
	return l.without(func(e *Entry) bool { return !e.Witness.Suite.Apart() && !e.AppliesTo(oracle) })
}

func (l Ledger) without(unwanted func(*Entry) bool) Ledger {
	return slices.DeleteFunc(slices.Clone(l), unwanted)
}

// AppliesTo reports whether the entry holds with the oracle of that name.
func (e *Entry) AppliesTo(oracle string) bool {
	return e.Match.Oracle == "" || e.Match.Oracle == oracle
}

// RuntimeQuirk returns the entry's quirk if only some releases of Node have it, and else none.
func (e *Entry) RuntimeQuirk() quirk.Set {
	q, _ := quirk.Parse(e.ID) // other ids give none
	return q & quirk.OlderNode
}

// Find returns the entry with that id, or nil.
func (l Ledger) Find(id string) *Entry {
	if i := slices.IndexFunc(l, func(e *Entry) bool { return e.ID == id }); i >= 0 {
		return l[i]
	}
	return nil
}

// matching returns the entry whose [Match] covers a divergence of the subject of that name.
func (t *trial) matching(subject string, d Divergence) *Entry {
	c := t.c
	var suite Suite
	var id string
	for _, e := range t.Ledger {
		m := &e.Match
		if e.Kind == EntryQuirk || e.Kind == EntryLimit || m.Subject != subject {
			continue
		}
		// A user accepts what a report shows: findings, each in the suite of its codec.
		if e.Kind == EntryAccepted && id == "" {
			suite, id = classifyBy(t.Detail, c, d)
		}
		var placed bool
		switch {
		case len(m.Findings) > 0:
			placed = slices.Contains(m.Findings, id)
		case e.Kind == EntryAccepted:
			placed = m.Twist == c.Twist && m.Holds(suite, d.Difference)
		default:
			placed = t.places(m, d)
		}
		if placed && t.meets(m, d) {
			return e
		}
	}
	return nil
}

func (t *trial) places(m *Match, d Divergence) bool {
	return m.Twist == t.c.Twist && d.Against == cmp.Or(m.Against, AgainstReference) && m.Holds(t.c.Suite, d.Difference)
}

// meets reports whether the case and the two sides have what m asks of them.
func (t *trial) meets(m *Match, d Divergence) bool {
	flawed := len(m.Flaws) == 0 || slices.ContainsFunc(t.judge.Flaws, func(flaw string) bool { return slices.Contains(m.Flaws, flaw) })
	lacking := slices.ContainsFunc(m.PayloadContains, func(part string) bool { return !strings.Contains(t.payloadAt(d.at), part) })
	answered := len(m.ReferenceContainsOneOf) == 0 || slices.ContainsFunc(m.ReferenceContainsOneOf, func(part string) bool { return strings.Contains(string(d.Other), part) })
	return flawed && answered && !lacking && (!m.Printed || t.c.Printed) && (m.EventContains == "" || strings.Contains(t.c.Input(), m.EventContains)) &&
		strings.Contains(string(d.Subject), m.SubjectContains) && strings.Contains(string(d.Other), m.ReferenceContains)
}

// payloadAt returns the bytes behind a read of a key or value, as far as they are base64.
func (t *trial) payloadAt(at string) string {
	payloads := t.runs[quirk.None].observation.Payloads
	record, read, _ := ParseAt(at)
	side := slices.Index([]Read{ReadKey, ReadValue}, read)
	if side < 0 || record >= len(payloads) {
		return ""
	}
	payload, _ := base64.StdEncoding.DecodeString(payloads[record][side])
	return string(payload)
}

// Holds reports whether the lists name d, in a case of that suite.
func (m *Match) Holds(suite Suite, d Difference) bool {
	return slices.Contains(m.Suites, suite) && slices.Contains(m.Kinds, d.Kind) && slices.Contains(m.Paths, d.Where())
}

// limitBehind returns the limit that the subject met where d is. An input that
// kills the reference takes its whole case along, so any read's limit explains that.
func limitBehind(subject Observation, d Difference) limit.Name {
	if d.step != wholeCase {
		return subject.Steps[d.step].limit()
	}
	for _, step := range subject.Steps {
		if d.Kind == KindDeath && step.limit() != "" {
			return step.limit()
		}
	}
	return ""
}
