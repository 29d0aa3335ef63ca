// Package project reads and adds to the folder in which users keep their own
// cases, ledger and pin, in their own repository.
package project

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/kafkaparity/kafkaparity/corpus"
	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/reference/pin"
)

// DefaultDir is looked for in the working directory.
const DefaultDir = ".parity"

const configFormat = 1

// A Project is the user's folder. One that does not exist is empty.
type Project struct {
	Dir string
	// Ledger is the built-in entries, and then the user's.
	Ledger diff.Ledger
	// Pin is nil if the user has none.
	Pin *pin.Manifest
	// Module is the path of the user's pbjs module, if they name one.
	Module string

	topics    map[string]topic
	caseFiles []string
	accepted  int
}

// A topic's members are spelt as the flags of `parity check` are.
type topic struct {
	Key     string   `json:"key"`
	Value   string   `json:"value"`
	Framing string   `json:"framing"`
	Events  []string `json:"events"`
}

// Read reads the project in dir, but for its cases.
func Read(dir string) (*Project, error) {
	p := &Project{Dir: dir}
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return nil, fmt.Errorf("the project %s is not a folder", dir)
	}
	if err := errors.Join(p.readLedger(), p.readPin(), p.readConfig()); err != nil {
		return nil, fmt.Errorf("in the project %s: %w", dir, err)
	}
	p.caseFiles, _ = fs.Glob(os.DirFS(dir), "cases/*.json") // the pattern is valid
	return p, nil
}

func (p *Project) readLedger() (err error) {
	if p.Ledger, err = corpus.Ledger(); err != nil {
		return err
	}
	own, err := diff.ReadLedger(os.DirFS(filepath.Join(p.Dir, "ledger")))
	if err != nil {
		return err
	}
	for _, e := range own {
		if e.Kind != diff.EntryAccepted {
			return fmt.Errorf("ledger entry %s: its kind is %s, and one of your own must be accepted", e.ID, e.Kind)
		}
		if p.Ledger.Find(e.ID) != nil {
			return fmt.Errorf("ledger entry %s: a built-in entry has that id", e.ID)
		}
	}
	p.Ledger, p.accepted = append(p.Ledger, own...), len(own)
	return nil
}

// PinDir returns where the user's pin is, or would be.
func (p *Project) PinDir() string { return filepath.Join(p.Dir, "pin") }

func (p *Project) readPin() error {
	if _, err := os.Stat(p.PinDir()); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	own, err := pin.Read(p.PinDir())
	p.Pin = &own
	return err
}

func (p *Project) readConfig() error {
	text, err := os.ReadFile(filepath.Join(p.Dir, "config.yaml"))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	var config struct {
		Format int              `json:"format"`
		Pbjs   string           `json:"pbjs"`
		Topics map[string]topic `json:"topics"`
	}
	if err = cmp.Or(err, yaml.UnmarshalStrict(text, &config)); err != nil {
		return fmt.Errorf("config.yaml: %w", err)
	}
	if config.Format != configFormat {
		return fmt.Errorf("config.yaml: format %d is not one that this release reads (%d)", config.Format, configFormat)
	}
	if p.topics = config.Topics; config.Pbjs != "" {
		p.Module = p.path(config.Pbjs)
	}
	return nil
}

// path resolves a path of the configuration, which starts from the folder that holds the project.
func (p *Project) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(p.Dir, "..", name)
}

// NeedsLive reports whether the project has cases, which the captured output cannot answer.
func (p *Project) NeedsLive() bool { return len(p.topics)+len(p.caseFiles)+p.accepted > 0 }

// Summary says what the project holds, or is empty if it holds nothing.
func (p *Project) Summary() string {
	if !p.NeedsLive() && p.Pin == nil {
		return ""
	}
	parts := []string{fmt.Sprintf("accepted entries %d, cases %d, topics %d", p.accepted, len(p.caseFiles), len(p.topics))}
	if p.Pin != nil {
		parts = append(parts, "its own pin")
	}
	return "project " + p.Dir + ": " + strings.Join(parts, ", and ")
}

// AddEntry writes a new ledger entry, and returns its path.
func (p *Project) AddEntry(e diff.Entry) (string, error) {
	if err := e.Validate(); err != nil {
		return "", err
	}
	if p.Ledger.Find(e.ID) != nil {
		return "", fmt.Errorf("the ledger already has an entry %s", e.ID)
	}
	text, err := entryText(e)
	if err != nil {
		return "", err
	}
	return p.create("ledger", e.ID+".yaml", text)
}

// entryText puts first what a reviewer reads first.
func entryText(e diff.Entry) (text []byte, err error) {
	e.Witness.Name = ""
	for _, member := range []map[string]any{
		{"format": e.Format}, {"id": e.ID}, {"kind": e.Kind}, {"why": e.Why}, {"right": e.Right}, {"match": e.Match}, {"witness": e.Witness},
	} {
		lines, err := yaml.Marshal(member)
		if err != nil {
			return nil, err
		}
		text = append(text, lines...)
	}
	return text, nil
}

// AddCase writes a new case file, and returns its path.
func (p *Project) AddCase(name, about string, c diff.Case) (string, error) {
	c.Name = ""
	text, err := diff.MarshalIndent(diff.CaseFile{Format: diff.CaseFormat, About: about, Case: &c})
	if err != nil {
		return "", err
	}
	return p.create("cases", name+".json", text)
}

// create never replaces a file, which the user may have edited.
func (p *Project) create(folder, name string, text []byte) (string, error) {
	if strings.ContainsAny(name, `/\`) {
		return "", fmt.Errorf("%q cannot be a file's name", name)
	}
	path := filepath.Join(p.Dir, folder, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return "", err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return "", err
	}
	_, err = file.Write(text)
	if err = errors.Join(err, file.Close()); err != nil {
		return "", errors.Join(err, os.Remove(path))
	}
	return path, nil
}
