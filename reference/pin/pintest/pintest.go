// Package pintest gives tests the installed reference.
package pintest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kafkaparity/kafkaparity/reference/pin"
)

// Dir installs the pin if need be. A test that cannot have it fails: it is never skipped.
func Dir(tb testing.TB) string {
	tb.Helper()
	dir, err := pin.Install(tb.Context(), func(dir string) { tb.Log("installing the reference into", dir) })
	if err != nil {
		tb.Fatalf("this test needs Node and npm: %v", err)
	}
	return dir
}

// Patched returns a copy of the pin in which the first old, in a file under
// node_modules, has become replacement.
func Patched(tb testing.TB, file, old, replacement string) string {
	tb.Helper()
	dir := tb.TempDir()
	if err := os.CopyFS(dir, os.DirFS(Dir(tb))); err != nil {
		tb.Fatal(err)
	}
	Patch(tb, dir, file, old, replacement)
	return dir
}

// Patch makes one more such change in a copy.
func Patch(tb testing.TB, dir, file, old, replacement string) {
	tb.Helper()
	path := filepath.Join(dir, "node_modules", file)
	text, err := os.ReadFile(path)
	if err != nil || !strings.Contains(string(text), old) {
		tb.Fatalf("cannot find %q in %s: %v", old, file, err)
	}
	if err := os.WriteFile(path, []byte(strings.Replace(string(text), old, replacement, 1)), 0o644); err != nil {
		tb.Fatal(err)
	}
}
