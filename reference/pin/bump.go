package pin

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// Bump returns the pin that a fresh install gives once some packages are changed.
// specs says, by name, what npm is to take for each: a version, range, tag or file.
//
// The old lock file plays no part, so the other packages' own dependencies move too.
func (m Manifest) Bump(ctx context.Context, specs map[string]string) (Manifest, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	var manifest struct {
		Name         string            `json:"name"`
		Private      bool              `json:"private"`
		Dependencies map[string]string `json:"dependencies"`
		Overrides    map[string]any    `json:"overrides,omitempty"`
	}
	manifest.Dependencies, manifest.Overrides = map[string]string{}, map[string]any{}
	if err := json.Unmarshal(m.Package, &manifest); err != nil {
		return m, fmt.Errorf("the pin's %s: %w", PackageFile, err)
	}
	// Beside the installations, since the lock file gives the way to a tarball from here.
	installed, err := m.Dir()
	if err == nil {
		err = os.MkdirAll(filepath.Dir(installed), 0o750)
	}
	if err != nil {
		return m, err
	}
	dir, err := os.MkdirTemp(filepath.Dir(installed), "bump")
	if err != nil {
		return m, err
	}
	defer os.RemoveAll(dir)
	resolve := func() (Manifest, error) {
		text, err := json.MarshalIndent(manifest, "", "  ")
		if err == nil {
			err = os.WriteFile(filepath.Join(dir, PackageFile), append(text, '\n'), 0o644)
		}
		if err == nil {
			err = npm(ctx, dir, "install", "--package-lock", "--package-lock-only", "--omit-lockfile-registry-resolved", "--prefer-online")
		}
		if err != nil {
			return m, err
		}
		return Read(dir)
	}
	for name, spec := range specs {
		// Without an override, the package that needs it would keep a copy of its own.
		if manifest.Dependencies[name] == "" {
			manifest.Overrides[name] = "$" + name
		}
		manifest.Dependencies[name] = spec
	}
	bumped, err := resolve()
	if err != nil {
		return m, err
	}
	// A pin names versions, not tags or ranges.
	asked, locked := maps.Clone(manifest.Dependencies), bumped.Locked()
	for _, name := range slices.Sorted(maps.Keys(specs)) {
		if !filepath.IsAbs(specs[name]) {
			manifest.Dependencies[name] = locked[name]
		}
	}
	if maps.Equal(asked, manifest.Dependencies) {
		return bumped, nil
	}
	return resolve()
}
