// Package protofile compiles .proto files for the protobuf codec. It is apart so
// that programs with generated descriptors do not link a compiler.
package protofile

import (
	"bytes"
	"context"
	"fmt"
	"strings"
	"text/scanner"

	"github.com/bufbuild/protocompile"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/kafkaparity/kafkaparity/impl/codec/protobuf"
	"github.com/kafkaparity/kafkaparity/impl/limit"
)

// A File is a compiled .proto file.
type File struct {
	Descriptor protoreflect.FileDescriptor
	// Sources has the text of the file and of its imports, by import path.
	// The well-known types are built in, and are not among them.
	Sources map[string]string
}

// Compile compiles the file called name. It calls read, one call at a time, for
// that file and for each import; [embed.FS.ReadFile] will do.
func Compile(name string, read func(importPath string) ([]byte, error)) (*File, error) {
	sources := map[string]string{}
	resolver := protocompile.ResolverFunc(func(path string) (protocompile.SearchResult, error) {
		text, err := read(path)
		if err == nil {
			err = checkNesting(path, text)
		}
		if err != nil {
			return protocompile.SearchResult{}, err
		}
		sources[path] = string(text)
		return protocompile.SearchResult{Source: bytes.NewReader(text)}, nil
	})
	compiler := protocompile.Compiler{Resolver: protocompile.WithStandardImports(resolver), MaxParallelism: 1}
	files, err := compiler.Compile(context.Background(), name)
	if err != nil {
		return nil, err
	}
	return &File{files[0], sources}, nil
}

// checkNesting comes before the compiler, which takes gigabytes to refuse a file that is all brackets.
func checkNesting(path string, text []byte) error {
	var tokens scanner.Scanner
	tokens.Init(bytes.NewReader(text)).Error = func(*scanner.Scanner, string) {} // the compiler judges the syntax
	depth := 0
	for token := tokens.Scan(); token != scanner.EOF; token = tokens.Scan() {
		switch token {
		case '{', '[', '<':
			if depth++; depth > limit.DefaultDepth {
				return fmt.Errorf("%s:%d: %w", path, tokens.Line, &limit.Error{Limit: limit.Depth, Max: limit.DefaultDepth})
			}
		case '}', ']', '>':
			depth = max(depth-1, 0)
		}
	}
	return nil
}

// Messages returns those of the file and its imports.
func (f *File) Messages() []protoreflect.MessageDescriptor {
	return messagesOf(f.Descriptor, map[string]bool{})
}

// Message finds a message of the file or its imports by its full name, or by an
// ending of it that only one has.
func (f *File) Message(name string) (protoreflect.MessageDescriptor, error) {
	name = strings.TrimPrefix(name, ".")
	messages := f.Messages()
	var matches []protoreflect.MessageDescriptor
	for _, m := range messages {
		if string(m.FullName()) == name {
			return m, nil
		}
		if strings.HasSuffix(string(m.FullName()), "."+name) {
			matches = append(matches, m)
		}
	}
	switch len(matches) {
	case 0:
		return nil, fmt.Errorf("%s has no message %q: it has %s", f.Descriptor.Path(), name, listNames(messages))
	case 1:
		return matches[0], nil
	}
	return nil, fmt.Errorf("message %q is ambiguous: it could be %s", name, listNames(matches))
}

// Codec returns a codec for a message that [File.Message] finds.
func (f *File) Codec(message string, options ...protobuf.Option) (*protobuf.Codec, error) {
	descriptor, err := f.Message(message)
	if err != nil {
		return nil, err
	}
	return protobuf.New(descriptor, append([]protobuf.Option{protobuf.WithFiles(f.Descriptor)}, options...)...), nil
}

func messagesOf(file protoreflect.FileDescriptor, seen map[string]bool) []protoreflect.MessageDescriptor {
	if seen[file.Path()] {
		return nil
	}
	seen[file.Path()] = true
	found := appendMessages(nil, file.Messages())
	for i := range file.Imports().Len() {
		found = append(found, messagesOf(file.Imports().Get(i).FileDescriptor, seen)...)
	}
	return found
}

func appendMessages(found []protoreflect.MessageDescriptor, list protoreflect.MessageDescriptors) []protoreflect.MessageDescriptor {
	for i := range list.Len() {
		if m := list.Get(i); !m.IsMapEntry() {
			found = appendMessages(append(found, m), m.Messages())
		}
	}
	return found
}

func listNames(messages []protoreflect.MessageDescriptor) string {
	const most = 20
	var names []string
	for _, m := range messages[:min(len(messages), most)] {
		names = append(names, string(m.FullName()))
	}
	switch {
	case len(messages) == 0:
		return "none"
	case len(messages) > most:
		names = append(names, fmt.Sprintf("and %d more", len(messages)-most))
	}
	return strings.Join(names, ", ")
}
