package triage

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2/maybe"

	"github.com/kafkaparity/kafkaparity/diff"
)

const memoryFormat = 1

// A Memory is the report that was last made or opened in a working directory, with
// the flags that the user gave for it. A report's own commands are never run, since
// it may come from anywhere.
type Memory struct {
	Format int      `json:"format"`
	Report string   `json:"report"`
	Flags  []string `json:"flags"`
}

// memoryDir returns the working directory's own folder in cache.
func memoryDir(cache string) (string, error) {
	dir, err := os.Getwd()
	return filepath.Join(cache, fmt.Sprintf("%.8x", sha256.Sum256([]byte(dir)))), err
}

// Recall returns the working directory's memory, which is empty if there is none.
func Recall(cache string) (m Memory) {
	dir, _ := memoryDir(cache)
	text, _ := os.ReadFile(filepath.Join(dir, "memory.json"))
	if diff.Unmarshal(text, &m) != nil || m.Format != memoryFormat {
		return Memory{}
	}
	return m
}

// Remember replaces the working directory's memory.
func Remember(cache string, m Memory) error {
	m.Format = memoryFormat
	return writePrivate(cache, "memory.json", m)
}

// RememberRun remembers a run whose report was saved in out. If out is empty, a report
// with findings is kept in the cache, and one without leaves nothing to remember.
func RememberRun(cache, out string, r *diff.Report, flags []string) error {
	dir, err := memoryDir(cache)
	if err == nil {
		err = os.RemoveAll(dir)
	}
	switch {
	case err != nil || out == "" && len(r.Findings) == 0:
		return err
	case out == "":
		out, err = dir, writePrivate(cache, reportFile, r)
	}
	return errors.Join(err, Remember(cache, Memory{Report: filepath.Clean(out), Flags: flags}))
}

func writePrivate(cache, name string, v any) error {
	dir, err := memoryDir(cache)
	if err != nil {
		return err
	}
	text, err := diff.Marshal(v)
	if err == nil {
		err = os.MkdirAll(dir, 0o700)
	}
	if err != nil {
		return err
	}
	return maybe.WriteFile(filepath.Join(dir, name), text, 0o600)
}
