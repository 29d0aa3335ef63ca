package gate

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/internal/job"
	"github.com/kafkaparity/kafkaparity/reference/captured"
	"github.com/kafkaparity/kafkaparity/reference/pin"
)

// In a checkout, these say what the pin is and what follows from it.
var (
	pinDir    = filepath.Join("reference", "pin")
	generated = []string{filepath.Join("corpus", "captured", "*"), "PARITY.md"}
)

// IsCheckout reports whether dir is the root of this project's own source.
func IsCheckout(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, "internal", "paritydoc"))
	_, pinErr := pin.Read(filepath.Join(dir, pinDir))
	return err == nil && pinErr == nil
}

func (g *Gate) movable(r *diff.Report) error {
	switch {
	case !r.Complete:
		return errors.New("the gate was incomplete")
	case slices.ContainsFunc(r.Findings, func(f *diff.Finding) bool { return f.ID == cannotLoad }):
		return errors.New("the candidate cannot load")
	}
	return nil
}

// UpdateOwn makes the candidate the user's pin, in dir. r is what Run returned.
func (g *Gate) UpdateOwn(r *diff.Report, dir string) error {
	if err := g.movable(r); err != nil {
		return err
	}
	return together(pinFiles(dir), func() error { return g.installed.Pin.Write(dir) })
}

// UpdateCheckout moves the pin, the captures and PARITY.md of the checkout at root: all of them, or none.
func (g *Gate) UpdateCheckout(ctx context.Context, r *diff.Report, root string) error {
	if err := g.movable(r); err != nil {
		return err
	}
	if g.Candidate.Kafka != "" {
		return g.updateKafka(ctx, r, root)
	}
	// PARITY.md says that Go is at parity with the pin, so that must hold first.
	g.log("comparing Go with the candidate")
	c := g.Comparison
	c.Oracle, c.KeepStale = g.installed, true
	if against := job.Run(ctx, c, g.Corpus); against.ExitCode() != diff.ExitClean {
		return errors.Join(incomplete(against), fmt.Errorf("Go is not at parity with the candidate (findings %d, stale entries %d). Bring Go and the ledger into line until this passes:\n  parity run --reference %s", //nolint:staticcheck // Go is a name
			len(against.Findings), len(against.Stale), shellescape.Quote(g.installed.Reference)))
	}
	dir := filepath.Join(root, pinDir)
	return g.regenerate(ctx, root, pinFiles(dir), func() error { return g.installed.Pin.Write(dir) })
}

func pinFiles(dir string) []string {
	return []string{filepath.Join(dir, pin.PackageFile), filepath.Join(dir, pin.LockFile)}
}

func capturePath(root string) string {
	return filepath.Join(root, "corpus", "captured", captured.FileName(diff.Broker))
}

// regenerate has movePin write files or captures, and then makes all that follows from them.
func (g *Gate) regenerate(ctx context.Context, root string, files []string, movePin func() error) error {
	for _, pattern := range generated {
		matches, _ := filepath.Glob(filepath.Join(root, pattern)) // with none, make says what is wrong
		files = append(files, matches...)
	}
	return together(files, func() error {
		if err := movePin(); err != nil {
			return err
		}
		// The pin and the captures are built into the programs that generate, so those are built anew.
		g.log("running make generate")
		generate := exec.CommandContext(ctx, "make", "generate")
		generate.Dir = root
		if output, err := generate.CombinedOutput(); err != nil {
			return fmt.Errorf("make generate: %w\n%s", err, strings.TrimSpace(string(output)))
		}
		return nil
	})
}

// together puts files back as they were if change fails.
func together(files []string, change func() error) error {
	before := map[string][]byte{}
	for _, file := range files {
		if text, err := os.ReadFile(file); err == nil {
			before[file] = text
		} else if !errors.Is(err, os.ErrNotExist) {
			return err
		}
	}
	err := change()
	for i := 0; err != nil && i < len(files); i++ {
		if text, existed := before[files[i]]; existed {
			err = errors.Join(err, os.WriteFile(files[i], text, 0o644))
		} else {
			_ = os.Remove(files[i]) // it may never have been written
		}
	}
	return err
}
