// Package oracle opens the reference that a command's flags ask for.
package oracle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strconv"
	"strings"

	"github.com/mattn/go-shellwords"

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
	Goja     Name = "goja"
	Captured Name = "captured"
)

// A Choice is what the flags ask for.
type Choice struct {
	Name Name
	// Reference is a folder whose node_modules stands in for the pin.
	Reference string
	// Pin, if set, is the user's own, in place of the built-in one.
	Pin *pin.Manifest
	// NeedLive keeps Auto from settling for the captured output.
	NeedLive bool
	// NodePath, if set, is the Node to run.
	NodePath string
	// Generated is the path of the user's pbjs module, as CommonJS.
	Generated string
	// Log hears of an install, which takes a while.
	Log io.Writer
	// GojaWorker returns the command that serves goja, to which a heap size is added.
	GojaWorker func(context.Context) ([]string, error)
}

// Choose checks the flags.
func Choose(name, reference string, log io.Writer) (Choice, error) {
	c := Choice{Name: Name(strings.ToLower(strings.TrimSpace(name))), Reference: reference, Log: log}
	switch {
	case !slices.Contains([]Name{Auto, Node, Goja, Captured}, c.Name):
		return c, fmt.Errorf("unknown oracle %q: want auto, node, goja or captured", name)
	case reference == "":
		return c, nil
	case c.Name == Captured:
		return c, errors.New("--reference needs a live oracle: the captured output is the pin's")
	}
	return c, pin.Check(reference)
}

// Open opens the oracle for the corpus of those suites. There Auto prefers Node's
// captured output to goja, and if it settles for that, live is nil and note says why.
func (c Choice) Open(ctx context.Context, suites []diff.Suite) (o Oracle, live *Live, note string, err error) {
	if c.Name == Captured && (c.Pin != nil || c.NeedLive) {
		return nil, nil, "", errors.New("your own pin, cases and ledger need a live oracle: the captured output covers only the built-in ones")
	}
	settle := c.Name == Auto && c.Reference == "" && c.Pin == nil && !c.NeedLive
	if settle {
		c.Name = Node
	}
	if c.Name != Captured {
		if live, err = c.Locate(ctx); err == nil {
			o, err = live.Start(ctx, 0)
			return o, live, "", err
		}
		switch {
		case !settle || ctx.Err() != nil:
			return nil, nil, "", err
		case haveNode() && !errors.Is(err, exec.ErrNotFound): // a failed install is no missing oracle
			return nil, nil, "", fmt.Errorf("%w\n--oracle captured runs without it", err)
		}
		note = "no live oracle, so the captured output was replayed: " + err.Error()
	}
	o, err = captured.Read(corpus.Captured(), suites)
	return o, nil, note, err
}

// OpenLive opens an oracle that can answer any case.
func (c Choice) OpenLive(ctx context.Context) (Oracle, error) {
	live, err := c.Locate(ctx)
	if err != nil {
		return nil, err
	}
	return live.Start(ctx, 0)
}

// Manifest returns the pin in force.
func (c Choice) Manifest() pin.Manifest {
	if c.Pin != nil {
		return *c.Pin
	}
	return pin.Builtin()
}

// Outside returns the program that a command line names, which speaks the workers' protocol.
func Outside(command string) (*Live, error) {
	parser := shellwords.NewParser()
	words, err := parser.Parse(command)
	switch {
	case err != nil:
		return nil, fmt.Errorf("%q: %w", command, err)
	case parser.Position >= 0:
		return nil, fmt.Errorf("%q needs a shell: write sh -c '...', or a script", command)
	case len(words) == 0:
		return nil, errors.New("the command is empty")
	}
	return &Live{program: worker.Program{Name: "the subject", Path: words[0], Args: func(int) []string { return words[1:] }}}, nil
}

// Live is a reference, or an outside subject, that can be started.
type Live struct {
	Name    Name
	program worker.Program
}

func haveNode() bool {
	_, err := exec.LookPath("node")
	return err == nil
}

// Locate finds an engine and the reference's packages, installing the pin if need be.
func (c Choice) Locate(ctx context.Context) (live *Live, err error) {
	switch {
	case c.Name == Captured:
		return nil, errors.New("this needs a live oracle: the captured output covers only the corpus")
	case c.Name == Goja && c.Generated != "":
		return nil, errors.New("a pbjs module needs Node, not goja")
	case (c.Name == Node || c.Generated != "") && c.NodePath == "" && !haveNode():
		return nil, errors.New("no Node on PATH (version 20 or later is needed)")
	}
	dir := c.Reference
	if dir == "" {
		if dir, err = c.Manifest().Install(ctx, func(dir string) { fmt.Fprintf(c.Log, "installing the reference into %s\n", dir) }); err != nil {
			return nil, err
		}
	}
	if c.Name != Goja && (c.NodePath != "" || haveNode()) {
		program := node.Program(dir)
		program.Path, program.Env = cmp.Or(c.NodePath, program.Path), append(program.Env, "KAFKAPARITY_PBJS="+c.Generated)
		return &Live{Node, program}, nil
	}
	command, err := c.GojaWorker(ctx)
	if err != nil {
		return nil, fmt.Errorf("preparing goja: %w", err)
	}
	args := func(heapMB int) []string { return append(slices.Clone(command[1:]), strconv.Itoa(heapMB)) }
	return &Live{Goja, worker.Program{Name: "goja", Path: command[0], Args: args, Dir: dir}}, nil
}

// Dir returns the folder that holds a reference's node_modules.
func (l *Live) Dir() string { return l.program.Dir }

// Start starts up to that many workers, or one a core for 0.
func (l *Live) Start(ctx context.Context, workers int) (Oracle, error) {
	pool, err := worker.Start(ctx, l.program, worker.Options{Workers: workers})
	if err != nil {
		return nil, err
	}
	return pool, nil
}

// Hurried returns the reference with its schemas memoized from outside. What it
// shows must be confirmed without that.
func (l *Live) Hurried() *Live {
	hurried := *l
	hurried.program.Env = append(slices.Clone(l.program.Env), "KAFKAPARITY_HURRIED=1")
	return &hurried
}

// Authority returns the reference that has the last word: Node, wherever there is one.
func (l *Live) Authority() *Live {
	if l.Name == Goja && haveNode() {
		return &Live{Node, node.Program(l.program.Dir)}
	}
	return l
}
