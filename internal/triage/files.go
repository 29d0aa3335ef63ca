package triage

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/kafkaparity/kafkaparity/diff"
)

// changedFiles says which of the pin's scripts differ in another installation, and if they are few, at which line.
func changedFiles(pinDir, otherDir string) (said []string) {
	const few = 4
	if pinDir == "" || otherDir == "" {
		return nil
	}
	pinned, other := os.DirFS(filepath.Join(pinDir, "node_modules")), os.DirFS(filepath.Join(otherDir, "node_modules"))
	changed := 0
	_ = fs.WalkDir(pinned, ".", func(path string, _ fs.DirEntry, _ error) error { // what cannot be read is not listed
		if !strings.HasSuffix(path, ".js") {
			return nil
		}
		before, _ := fs.ReadFile(pinned, path)
		if after, _ := fs.ReadFile(other, path); after != nil && !bytes.Equal(before, after) {
			changed++
			said = append(said, firstChange(path, string(before), string(after))...)
		}
		return nil
	})
	if changed > few {
		return []string{fmt.Sprintf("%d scripts differ between %s and %s", changed, pinDir, otherDir)}
	}
	return said
}

func firstChange(path, before, after string) []string {
	old, changed := strings.Split(before, "\n"), strings.Split(after, "\n")
	i := 0
	for i < min(len(old), len(changed))-1 && old[i] == changed[i] {
		i++
	}
	now, was := diff.Difference{Subject: diff.Text(strings.TrimSpace(changed[i])), Other: diff.Text(strings.TrimSpace(old[i]))}.Excerpts(120)
	return []string{fmt.Sprintf("%s differs from the pin's, first at line %d:", path, i+1), "  - " + was, "  + " + now}
}
