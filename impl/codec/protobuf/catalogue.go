package protobuf

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/kafkaparity/kafkaparity/impl/internal/js"
)

// A catalogue is everything that a set of files and their imports declare.
type catalogue struct {
	root       scope
	messages   []*scope
	extensions map[protoreflect.FullName][]protoreflect.FieldDescriptor // by the message extended
	seenFiles  map[string]bool
}

// A scope is a declared name: a package, a message, or a member of one.
type scope struct {
	members    map[string]*scope
	nested     []*scope // the members that are packages, messages or services, in order
	descriptor protoreflect.MessageDescriptor
	message    *message
}

func newCatalogue(files []protoreflect.FileDescriptor) *catalogue {
	c := &catalogue{extensions: map[protoreflect.FullName][]protoreflect.FieldDescriptor{}, seenFiles: map[string]bool{}}
	for _, file := range files {
		c.addFile(file)
	}
	return c
}

func (c *catalogue) addFile(file protoreflect.FileDescriptor) {
	if file == nil || c.seenFiles[file.Path()] {
		return
	}
	c.seenFiles[file.Path()] = true
	s := &c.root
	for _, part := range strings.FieldsFunc(string(file.Package()), func(r rune) bool { return r == '.' }) {
		s = s.declare(part, true)
	}
	c.addDeclarations(s, file)
	for _, service := range all(file.Services()) {
		methods := s.declare(string(service.Name()), true)
		for _, method := range all(service.Methods()) {
			methods.declare(string(method.Name()), false)
		}
	}
	for _, imported := range all(file.Imports()) {
		c.addFile(imported.FileDescriptor)
	}
}

type declarations interface {
	Messages() protoreflect.MessageDescriptors
	Enums() protoreflect.EnumDescriptors
	Extensions() protoreflect.ExtensionDescriptors
}

func (c *catalogue) addDeclarations(s *scope, d declarations) {
	for _, enum := range all(d.Enums()) {
		s.declare(string(enum.Name()), false)
	}
	for _, extension := range all(d.Extensions()) {
		s.declare(fieldName(extension), false)
		extended := extension.ContainingMessage().FullName()
		c.extensions[extended] = append(c.extensions[extended], extension)
	}
	for _, descriptor := range all(d.Messages()) {
		if descriptor.IsMapEntry() {
			continue
		}
		inner := s.declare(string(descriptor.Name()), true)
		inner.descriptor, c.messages = descriptor, append(c.messages, inner)
		for _, fd := range all(descriptor.Fields()) {
			inner.declare(fieldName(fd), false)
		}
		for _, oneof := range all(descriptor.Oneofs()) {
			inner.declare(camelCase(string(oneof.Name())), false)
		}
		c.addDeclarations(inner, descriptor)
	}
}

func (s *scope) declare(name string, isNamespace bool) *scope {
	if s.members == nil {
		s.members = map[string]*scope{}
	}
	if s.members[name] == nil {
		if s.members[name] = new(scope); isNamespace {
			s.nested = append(s.nested, s.members[name])
		}
	}
	return s.members[name]
}

// exact returns what has that full name, or nil.
func (c *catalogue) exact(name string) *scope {
	s := &c.root
	for part := range strings.SplitSeq(name, ".") {
		if s = s.members[part]; s == nil {
			break
		}
	}
	return s
}

// guess is protobuf-any-guess: protobufjs looks outwards from Any, and at each
// level down into everything, for a name that need not be a message's.
func (c *catalogue) guess(name string) *scope {
	starts := []*scope{c.exact(anyName), c.exact("google.protobuf"), c.exact("google"), &c.root}
	switch {
	case name == "":
		return starts[0]
	case name[0] == '.':
		if name, starts = strings.TrimLeft(name, "."), starts[3:]; name == "" {
			return &c.root
		}
	}
	if s := c.exact(name); s != nil && s.message != nil {
		return s
	}
	path := strings.Split(name, ".")
	for _, start := range starts {
		if s := start.search(path); s != nil {
			return s
		}
	}
	return nil
}

func (s *scope) search(path []string) *scope {
	found := s.members[path[0]]
	if found == nil && s.members != nil && js.Inherited(path[0]) {
		found = new(scope)
	}
	if found != nil && len(path) > 1 {
		return found.search(path[1:])
	}
	for _, inner := range slices.Backward(s.nested) {
		if found != nil {
			break
		}
		found = inner.search(path)
	}
	return found
}
