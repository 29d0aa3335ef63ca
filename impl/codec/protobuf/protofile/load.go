package protofile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/bufbuild/protocompile/ast"
	"github.com/bufbuild/protocompile/parser"
	"github.com/bufbuild/protocompile/reporter"
)

// Load compiles a file on disk. An import is looked for beside the file that
// has it, as protobufjs does, and then from path's folder upwards, where
// protoc's root usually is.
func Load(path string) (*File, error) { return LoadWith(path, os.ReadFile) }

// LoadWith is [Load] with another way to read a file.
func LoadWith(path string, readFile func(path string) ([]byte, error)) (*File, error) {
	text, err := readFile(path)
	if err != nil {
		return nil, err
	}
	if path, err = filepath.Abs(path); err != nil {
		return nil, err
	}
	l := loader{readFile: readFile, names: map[string]string{}, sources: map[string][]byte{}}
	for dir := filepath.Dir(path); !slices.Contains(l.roots, dir); dir = filepath.Dir(dir) {
		l.roots = append(l.roots, dir)
	}
	name, err := l.add(path, filepath.Base(path), text)
	if err != nil {
		return nil, err
	}
	return Compile(name, func(name string) ([]byte, error) {
		if text, ok := l.sources[name]; ok {
			return text, nil
		}
		return nil, fmt.Errorf("import %q is not beside the file that has it, nor in %s or above: %w", name, l.roots[0], fs.ErrNotExist)
	})
}

// A loader gives each file on disk one name and rewrites imports to use it, since
// a compiler takes one import path to mean one file, wherever it stands.
type loader struct {
	readFile func(string) ([]byte, error)
	roots    []string
	names    map[string]string // by path
	sources  map[string][]byte // by name
}

func (l *loader) add(path, wanted string, text []byte) (string, error) {
	if name, ok := l.names[path]; ok {
		return name, nil
	}
	name := wanted
	for n := 2; l.sources[name] != nil; n++ {
		name = fmt.Sprintf("%s (%d)", wanted, n)
	}
	text = bytes.TrimPrefix(text, []byte("\uFEFF"))
	l.names[path], l.sources[name] = name, []byte{}
	file, err := parser.Parse(name, bytes.NewReader(text), reporter.NewHandler(nil))
	if err != nil {
		return "", err
	}
	var rewritten []byte
	copied := 0
	for _, declaration := range file.Decls {
		imported, ok := declaration.(*ast.ImportNode)
		if !ok {
			continue
		}
		target, err := l.follow(path, imported.Name.AsString())
		if err != nil {
			return "", err
		}
		literal := file.NodeInfo(imported.Name)
		rewritten = strconv.AppendQuote(append(rewritten, text[copied:literal.Start().Offset]...), target)
		copied = literal.Start().Offset + len(literal.RawText())
	}
	l.sources[name] = append(append([]byte{}, rewritten...), text[copied:]...)
	return name, nil
}

// follow returns the name of what an import means. One that is built in or missing keeps its own.
func (l *loader) follow(importer, importPath string) (string, error) {
	if strings.HasPrefix(importPath, "google/protobuf/") {
		return importPath, nil
	}
	for _, dir := range append([]string{filepath.Dir(importer)}, l.roots...) {
		path := filepath.Join(dir, filepath.FromSlash(importPath))
		text, err := l.readFile(path)
		switch {
		case path == importer || errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return "", err
		default:
			return l.add(path, importPath, text)
		}
	}
	return importPath, nil
}
