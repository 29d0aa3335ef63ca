// Package pbjs prepares the module that protobufjs's pbjs generated for a user's
// handler, so that the reference can decode with it.
package pbjs

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"github.com/evanw/esbuild/pkg/api"
	"github.com/google/renameio/v2/maybe"
)

// Prepare writes the module at path as CommonJS in dir, whichever wrapper pbjs
// gave it, and returns the new file's path. protobufjs and long stay the reference's.
func Prepare(path, dir string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	if _, err := os.Stat(path); err != nil {
		return "", err
	}
	built := api.Build(api.BuildOptions{
		EntryPoints: []string{path}, Bundle: true, Platform: api.PlatformNode, Format: api.FormatCommonJS,
		External: []string{"protobufjs", "long"},
	})
	if len(built.Errors) > 0 {
		first := built.Errors[0]
		if first.Location != nil {
			return "", fmt.Errorf("%s:%d: %s", first.Location.File, first.Location.Line, first.Text)
		}
		return "", fmt.Errorf("%s: %s", path, first.Text)
	}
	code := built.OutputFiles[0].Contents
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	prepared := filepath.Join(dir, fmt.Sprintf("%.8x.cjs", sha256.Sum256(code)))
	return prepared, maybe.WriteFile(prepared, code, 0o600)
}
