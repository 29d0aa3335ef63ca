package fuzz

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"
	"github.com/google/renameio/v2/maybe"

	"github.com/kafkaparity/kafkaparity/diff"
)

// keptFile holds a case file on each line, named after the behaviour that it showed.
const keptFile = "kept.jsonl"

// LoadInputs reads the inputs kept in dir. A new folder has none.
func LoadInputs(dir string) (inputs []*diff.Case, err error) {
	path := filepath.Join(dir, keptFile)
	text, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for line := range bytes.Lines(text) {
		file, err := diff.ParseCaseFile(line)
		if err != nil {
			return nil, fmt.Errorf("%s, line %d: %w", path, len(inputs)+1, err)
		}
		inputs = append(inputs, file.Case)
	}
	return inputs, nil
}

// SaveInputs adds inputs to those in dir, keeping the smallest of each name.
// Campaigns that share dir lose nothing of each other's.
func SaveInputs(dir string, inputs []*diff.Case) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(dir, "kept.lock"))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	stored, err := LoadInputs(dir)
	if err != nil {
		return err
	}
	byName := map[string]*diff.Case{}
	for _, input := range slices.Concat(stored, inputs) {
		if known := byName[input.Name]; known == nil || input.Size() < known.Size() {
			byName[input.Name] = input
		}
	}
	var text []byte
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		line, err := diff.Marshal(diff.CaseFile{Format: diff.CaseFormat, Case: byName[name]})
		if err != nil {
			return err
		}
		text = append(append(text, line...), '\n')
	}
	return maybe.WriteFile(filepath.Join(dir, keptFile), text, 0o644)
}

// FindingPath returns where in dir a finding's case is stored.
func FindingPath(dir, id string) string { return filepath.Join(dir, id+".json") }

// SaveFinding stores a finding's case in dir, whole or not at all.
func SaveFinding(dir string, f *diff.Finding) error {
	about := fmt.Sprintf("Differed from the %s at %s (%s).", f.Against, f.Path, f.Kind)
	text, err := diff.MarshalIndent(diff.CaseFile{Format: diff.CaseFormat, About: about, Case: f.Case})
	if err == nil {
		err = os.MkdirAll(dir, 0o755)
	}
	if err != nil {
		return err
	}
	return maybe.WriteFile(FindingPath(dir, f.ID), text, 0o644)
}

// Unrepeated stores the case of a difference that a fresh replay did not show, apart from the
// findings in dir. It always returns an error: what was seen, or why that was not stored.
func Unrepeated(dir string, f *diff.Finding) error {
	dir = filepath.Join(dir, "unrepeated")
	if err := SaveFinding(dir, f); err != nil {
		return err
	}
	return fmt.Errorf("fresh workers did not repeat %s, so one side keeps state from case to case, or answers by chance: at %s, %.200q beside %.200q; its case is %s",
		f.ID, f.Path, f.Subject, f.Other, FindingPath(dir, f.ID))
}
