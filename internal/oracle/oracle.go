// Package oracle opens the reference that a command's flags ask for.
package oracle

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"

	"github.com/kafkaparity/kafkaparity/corpus"
	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/reference/captured"
	"github.com/kafkaparity/kafkaparity/reference/node"
	"github.com/kafkaparity/kafkaparity/reference/pin"
	"github.com/kafkaparity/kafkaparity/reference/worker"
)

// An Oracle is the reference, live or replayed.
type Oracle interface {
	diff.Engine
	Identity() diff.Identity
	// Close reports trouble that no case accounts for.
	Close() error
}

// A Name is a value of --oracle.
type Name string

// The oracles. Auto is the best of the others that is available.
const (
	Auto     Name = "auto"
	Node     Name = "node"
	Captured Name = "captured"
)

// A Choice is what the flags ask for.
type Choice struct {
	Name Name
	// Reference is a folder whose node_modules stands in for the pin.
	Reference string
	// Log hears of an install, which takes a while.
	Log io.Writer
}

// Choose checks the flags.
func Choose(name, reference string, log io.Writer) (Choice, error) {
	c := Choice{Name(strings.ToLower(strings.TrimSpace(name))), reference, log}
	switch {
	case c.Name != Auto && c.Name != Node && c.Name != Captured:
		return c, fmt.Errorf("unknown oracle %q: want auto, node or captured", name)
	case reference == "":
		return c, nil
	case c.Name == Captured:
		return c, errors.New("--reference needs a live oracle: the captured output is the pin's")
	}
	return c, pin.Check(reference)
}

// Open opens the oracle for the corpus of those suites. If Auto has to settle
// for the captured output, note says why.
func (c Choice) Open(ctx context.Context, suites []diff.Suite) (o Oracle, note string, err error) {
	if c.Name != Captured {
		dir, err := c.locate(ctx)
		if err == nil {
			o, err = c.start(ctx, dir)
			return o, "", err
		}
		if c.Name != Auto || c.Reference != "" || ctx.Err() != nil {
			return nil, "", err
		}
		reason, _, _ := strings.Cut(err.Error(), "\n")
		note = "no live oracle, so the captured output was replayed: " + reason
	}
	o, err = captured.Read(corpus.Captured(), suites)
	return o, note, err
}

// OpenLive opens an oracle that can answer any case.
func (c Choice) OpenLive(ctx context.Context) (Oracle, error) {
	if c.Name == Captured {
		return nil, errors.New("this needs a live oracle: the captured output covers only the corpus")
	}
	dir, err := c.locate(ctx)
	if err != nil {
		return nil, err
	}
	return c.start(ctx, dir)
}

// locate finds Node and the reference's packages, installing the pin if need be.
func (c Choice) locate(ctx context.Context) (dir string, err error) {
	if _, err := exec.LookPath("node"); err != nil {
		return "", errors.New("no Node on PATH (version 20 or later is needed)")
	}
	if c.Reference != "" {
		return c.Reference, nil
	}
	return pin.Install(ctx, func(dir string) { fmt.Fprintf(c.Log, "installing the reference into %s\n", dir) })
}

func (c Choice) start(ctx context.Context, dir string) (Oracle, error) {
	return worker.Start(ctx, node.Program(dir), worker.Options{})
}
