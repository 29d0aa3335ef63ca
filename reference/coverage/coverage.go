// Package coverage asks V8 which of the reference's code a set of cases reaches.
package coverage

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf16"

	"sigs.k8s.io/yaml"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/reference/node"
	"github.com/kafkaparity/kafkaparity/reference/worker"
)

// A Scope is the part of one file that ought to be reached.
type Scope struct {
	// File is a path under node_modules.
	File string `json:"file"`
	// Functions is a pattern for the whole names of the functions in scope, which
	// bring those inside them along. Empty means all of the file.
	Functions string `json:"functions,omitzero"`
	// Unreachable lists the code in scope that no case can run.
	Unreachable []Gap `json:"unreachable,omitempty"`
}

// A Gap is code that cannot be reached, and the reason.
type Gap struct {
	// Lines are where blocks that never run begin.
	Lines []int  `json:"lines"`
	Why   string `json:"why"`
}

// ReadScopes reads a list of scopes from YAML.
func ReadScopes(text []byte) (scopes []Scope, err error) {
	err = yaml.UnmarshalStrict(text, &scopes)
	return scopes, err
}

// What NODE_V8_COVERAGE writes. Offsets count UTF-16 units, and a function's
// first range is all of it; each later one overrides those around it.
type (
	script struct {
		URL       string
		Functions []function
	}
	function struct {
		FunctionName string
		Ranges       []struct{ StartOffset, EndOffset, Count int }
	}
)

// A File is what the cases did in one scope.
type File struct {
	Source string
	// Reached marks each byte of Source that is in scope and ran.
	Reached []bool
	// Missed has the lines on which a block begins that is in scope and never ran.
	Missed []int
}

// Measure runs cases on the reference in dir, and returns a file for each scope.
// No case may kill Node, which would lose its counts.
func Measure(ctx context.Context, dir string, cases []*diff.Case, scopes []Scope) ([]File, error) {
	scripts, err := run(ctx, dir, cases)
	if err != nil {
		return nil, err
	}
	files := make([]File, len(scopes))
	for i, scope := range scopes {
		source, err := os.ReadFile(filepath.Join(dir, "node_modules", scope.File))
		if err != nil {
			return nil, err
		}
		if files[i], err = scope.file(string(source), scripts); err != nil {
			return nil, fmt.Errorf("%s: %w", scope.File, err)
		}
	}
	return files, nil
}

func run(ctx context.Context, dir string, cases []*diff.Case) ([]script, error) {
	out, err := os.MkdirTemp("", "coverage")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(out)
	program := node.Program(dir)
	program.Env = append(program.Env, "NODE_V8_COVERAGE="+out)
	pool, err := worker.Start(ctx, program, worker.Options{Workers: 1, HeapMB: 1024})
	if err != nil {
		return nil, err
	}
	_, err = pool.Observe(ctx, cases)
	if err = errors.Join(err, pool.Close()); err != nil {
		return nil, err
	}
	files, _ := filepath.Glob(filepath.Join(out, "*.json"))
	if len(files) != 1 {
		return nil, fmt.Errorf("V8 wrote %d coverage files, not one", len(files))
	}
	text, err := os.ReadFile(files[0])
	if err != nil {
		return nil, err
	}
	var written struct{ Result []script }
	err = json.Unmarshal(text, &written)
	return written.Result, err
}

func (s Scope) file(text string, scripts []script) (File, error) {
	names, err := regexp.Compile("^(?:" + s.Functions + ")$")
	if err != nil {
		return File{}, err
	}
	source := utf16.Encode([]rune(text))
	inScope, reached := make([]bool, len(source)), make([]bool, len(source))
	// A module that is loaded afresh for each case is a new script each time.
	for _, loaded := range scripts {
		if !strings.HasSuffix(loaded.URL, "/node_modules/"+s.File) {
			continue
		}
		ran := make([]bool, len(source))
		for _, f := range loaded.Functions {
			for n, r := range f.Ranges {
				wanted := n == 0 && (s.Functions == "" || names.MatchString(f.FunctionName))
				for i := r.StartOffset; i < min(r.EndOffset, len(source)); i++ {
					ran[i], inScope[i] = r.Count > 0, inScope[i] || wanted
				}
			}
		}
		for i := range ran {
			reached[i] = reached[i] || ran[i]
		}
	}
	if !slices.Contains(inScope, true) {
		return File{}, errors.New("nothing in scope was loaded")
	}
	f := File{Source: text, Reached: make([]bool, len(text))}
	unit, line, inGap := 0, 1, false
	for i, r := range text {
		switch f.Reached[i] = inScope[unit] && reached[unit]; {
		case r == '\n':
			line++
		case strings.ContainsRune(" \t\r{};", r):
		case inScope[unit] && !reached[unit] && !inGap:
			f.Missed, inGap = append(f.Missed, line), true
		case reached[unit]:
			inGap = false
		}
		unit += utf16.RuneLen(r)
	}
	f.Missed = slices.Compact(f.Missed)
	return f, nil
}
