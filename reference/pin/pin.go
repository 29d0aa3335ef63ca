// Package pin names the exact packages that are the reference, and installs them.
package pin

import (
	"bytes"
	"context"
	"crypto/sha256"
	_ "embed" // for the built-in pin
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

var (
	//go:embed package.json
	builtinPackage []byte
	//go:embed package-lock.json
	builtinLock []byte
)

// Package is the package whose behaviour is the reference.
const Package = "@aws-lambda-powertools/kafka"

// The files of a [Manifest].
const (
	PackageFile = "package.json"
	LockFile    = "package-lock.json"
)

// A Manifest is a pin: npm's two files.
type Manifest struct{ Package, Lock []byte }

// Builtin returns the pin that the captures and PARITY.md describe.
func Builtin() Manifest { return Manifest{builtinPackage, builtinLock} }

// Read reads the pin in a folder.
func Read(dir string) (m Manifest, err error) {
	if m.Package, err = os.ReadFile(filepath.Join(dir, PackageFile)); err != nil {
		return m, err
	}
	if m.Lock, err = os.ReadFile(filepath.Join(dir, LockFile)); err != nil {
		return m, err
	}
	m.Package, m.Lock = bytes.TrimPrefix(m.Package, []byte("\uFEFF")), bytes.TrimPrefix(m.Lock, []byte("\uFEFF"))
	if m.Locked()[Package] == "" {
		return m, fmt.Errorf("%s is not a lock file of npm 7 or later that holds %s", filepath.Join(dir, LockFile), Package)
	}
	return m, nil
}

// Write puts the pin's files in a folder.
func (m Manifest) Write(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	return errors.Join(os.WriteFile(filepath.Join(dir, PackageFile), m.Package, 0o644), os.WriteFile(filepath.Join(dir, LockFile), m.Lock, 0o644))
}

// Locked returns the version of every package that the pin installs. One that is
// nested under another is named by its path, as a/node_modules/b.
func (m Manifest) Locked() map[string]string {
	var lock struct {
		Packages map[string]struct{ Version string }
	}
	_ = json.Unmarshal(m.Lock, &lock) // what is not a lock file locks nothing
	versions := map[string]string{}
	for path, p := range lock.Packages {
		if name, ok := strings.CutPrefix(path, "node_modules/"); ok {
			versions[name] = p.Version
		}
	}
	return versions
}

// Versions returns the built-in pin's version of each package that the reference loads by name.
func Versions() map[string]string {
	locked := Builtin().Locked()
	return map[string]string{Package: locked[Package], "avro-js": locked["avro-js"], "protobufjs": locked["protobufjs"]}
}

// Dir returns where in the user's cache the pin is, or would be, installed.
func (m Manifest) Dir() (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	lock := sha256.Sum256(m.Lock)
	return filepath.Join(cache, "kafkaparity", fmt.Sprintf("reference-%x", lock[:6])), nil
}

// Check returns an error unless dir holds a node_modules with the package in it.
func Check(dir string) error {
	if _, err := os.Stat(filepath.Join(dir, "node_modules", Package, "package.json")); err != nil {
		return fmt.Errorf("%s is not installed in %s: %w", Package, filepath.Join(dir, "node_modules"), err)
	}
	return nil
}

// Install installs the built-in pin, as [Manifest.Install] does.
func Install(ctx context.Context, announce func(dir string)) (string, error) {
	return Builtin().Install(ctx, announce)
}

// Install returns the folder that holds the pin's node_modules. If there is none
// it calls announce and runs npm, with no install scripts.
//
// The folder appears whole or not at all, and runs that start together install once.
func (m Manifest) Install(ctx context.Context, announce func(dir string)) (string, error) {
	dir, err := m.Dir()
	if err != nil || isWhole(dir) {
		return dir, err
	}
	if err := m.install(ctx, dir, announce); err != nil {
		return "", fmt.Errorf("installing the reference: %w", err)
	}
	return dir, nil
}

func (m Manifest) install(ctx context.Context, dir string, announce func(string)) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if _, err := exec.LookPath("npm"); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(dir), 0o750); err != nil {
		return err
	}
	lock := flock.New(dir + ".lock")
	if _, err := lock.TryLockContext(ctx, 50*time.Millisecond); err != nil {
		return err
	}
	defer lock.Close()
	if isWhole(dir) {
		return nil
	}
	announce(dir)
	// What a killed run or a cache cleaner left is of no use.
	leftovers, _ := filepath.Glob(dir + ".partial*")
	for _, path := range append(leftovers, dir) {
		if err := os.RemoveAll(path); err != nil {
			return err
		}
	}
	staging, err := os.MkdirTemp(filepath.Dir(dir), filepath.Base(dir)+".partial")
	if err != nil {
		return err
	}
	defer os.RemoveAll(staging)
	if err := m.Write(staging); err != nil {
		return err
	}
	if err := npm(ctx, staging, "ci"); err != nil {
		return err
	}
	if err := Check(staging); err != nil {
		return err
	}
	if err := writeInventory(staging); err != nil {
		return err
	}
	return os.Rename(staging, dir)
}

// patience is how long an install may take.
const patience = 5 * time.Minute

// npm never runs a package's scripts.
func npm(ctx context.Context, dir, verb string, args ...string) error {
	args = append([]string{verb, "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error", "--fetch-retries=1"}, args...)
	command := exec.CommandContext(ctx, "npm", args...)
	command.Dir, command.WaitDelay = dir, time.Second
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("npm %s: %w\n%s", verb, err, bytes.TrimSpace(output))
	}
	return nil
}
