// Package report stores reports and renders them. It reaches no verdict: every
// format shows what report.json holds.
package report

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2/maybe"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/kafkaparity/kafkaparity/diff"
)

// A Format is a way to write a report.
type Format struct {
	Name string
	// File is its name in a report's folder, if it is stored.
	File  string
	Write func(io.Writer, *diff.Report) error
}

const jsonFile = "report.json"

// The data comes last, so that a folder that has it has the rest.
func formats() []Format {
	return []Format{
		{"text", "", func(w io.Writer, r *diff.Report) error { return r.WriteText(w, false) }},
		{"markdown", "report.md", writeMarkdown},
		{"junit", "junit.xml", writeJUnit},
		{"html", "report.html", writeHTML},
		{"json", jsonFile, writeJSON},
	}
}

// ParseFormat reads a format's name, in any letter case.
func ParseFormat(name string) (Format, error) {
	var names []string
	for _, format := range formats() {
		if strings.EqualFold(strings.TrimSpace(name), format.Name) {
			return format, nil
		}
		names = append(names, format.Name)
	}
	return Format{}, fmt.Errorf("unknown format %q: want one of %s", name, strings.Join(names, ", "))
}

func writeJSON(w io.Writer, r *diff.Report) error {
	text, err := diff.MarshalIndent(r)
	if err == nil {
		_, err = w.Write(text)
	}
	return err
}

// Save writes every stored format in dir, each file whole or not at all.
func Save(dir string, r *diff.Report) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	for _, format := range formats() {
		if format.File == "" {
			continue
		}
		var text bytes.Buffer
		if err := format.Write(&text, r); err != nil {
			return err
		}
		if err := maybe.WriteFile(filepath.Join(dir, format.File), text.Bytes(), 0o644); err != nil {
			return err
		}
	}
	return nil
}

// Load reads a report.json, or the one in a folder.
func Load(path string) (*diff.Report, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, jsonFile)
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	r, err := diff.ParseReport(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return r, nil
}
