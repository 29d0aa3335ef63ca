// Package pin names the exact packages that are the reference, and installs them.
package pin

import (
	"context"
	"crypto/sha256"
	"embed"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

//go:embed package.json package-lock.json
var manifest embed.FS

// Package is the package whose behaviour is the reference.
const Package = "@aws-lambda-powertools/kafka"

// Versions returns the pinned version of each package that the reference is made of.
func Versions() map[string]string {
	var parsed struct{ Dependencies map[string]string }
	if err := json.Unmarshal(file("package.json"), &parsed); err != nil {
		panic(err)
	}
	return parsed.Dependencies
}

func file(name string) []byte {
	text, err := manifest.ReadFile(name)
	if err != nil {
		panic(err)
	}
	return text
}

// Dir returns where in the user's cache the pin is, or would be, installed.
func Dir() (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	lock := sha256.Sum256(file("package-lock.json"))
	return filepath.Join(cache, "kafkaparity", fmt.Sprintf("reference-%x", lock[:6])), nil
}

// Check returns an error unless dir holds a node_modules with the package in it.
func Check(dir string) error {
	if _, err := os.Stat(filepath.Join(dir, "node_modules", Package, "package.json")); err != nil {
		return fmt.Errorf("%s is not installed in %s: %w", Package, filepath.Join(dir, "node_modules"), err)
	}
	return nil
}

// Install returns the folder that holds the pin's node_modules. If there is none
// it calls announce and runs npm, with no install scripts.
//
// The folder appears whole or not at all, and runs that start together install once.
func Install(ctx context.Context, announce func(dir string)) (string, error) {
	dir, err := Dir()
	if err != nil || Check(dir) == nil {
		return dir, err
	}
	if err := install(ctx, dir, announce); err != nil {
		return "", fmt.Errorf("installing the reference: %w", err)
	}
	return dir, nil
}

func install(ctx context.Context, dir string, announce func(string)) error {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Minute)
	defer cancel()
	npm, err := exec.LookPath("npm")
	if err != nil {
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
	if Check(dir) == nil {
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
	if err := os.CopyFS(staging, manifest); err != nil {
		return err
	}
	command := exec.CommandContext(ctx, npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error", "--fetch-retries=1")
	command.Dir, command.WaitDelay = staging, time.Second
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("npm ci: %w\n%s", err, output)
	}
	if err := Check(staging); err != nil {
		return err
	}
	return os.Rename(staging, dir)
}
