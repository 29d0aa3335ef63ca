package protobuf

import (
	"cmp"
	"slices"
	"strings"
	"sync/atomic"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/kafkaparity/kafkaparity/impl/value"
)

const anyName = "google.protobuf.Any"

// A message is a descriptor compiled for decoding.
type message struct {
	name     string
	fields   []*field // by number
	low      []*field // indexed by number, for the numbers that are common
	required []*field // as declared
	hasOneof bool
	types    *catalogue // set for Any only
	// used is kept only under protobuf-first-group.
	used atomic.Bool
}

type field struct {
	name     string
	number   uint64
	kind     protoreflect.Kind
	wire     uint64
	repeated bool
	isMap    bool
	oneof    int // 1 and up; 0 outside any
	message  *message
	enum     map[int32]value.Value
	// fallback is undefined where WithDefaults adds nothing.
	fallback, misreadFallback value.Value
}

func (m *message) field(number uint64) *field {
	if number < uint64(len(m.low)) {
		return m.low[number]
	}
	i, found := slices.BinarySearchFunc(m.fields, number, func(f *field, n uint64) int { return cmp.Compare(f.number, n) })
	if !found {
		return nil
	}
	return m.fields[i]
}

type planner struct {
	catalogue *catalogue
	messages  map[protoreflect.FullName]*message
	enums     map[protoreflect.FullName]map[int32]value.Value
}

func compile(root protoreflect.MessageDescriptor, files []protoreflect.FileDescriptor) *message {
	p := planner{
		catalogue: newCatalogue(append(slices.Clone(files), root.ParentFile())),
		messages:  map[protoreflect.FullName]*message{},
		enums:     map[protoreflect.FullName]map[int32]value.Value{},
	}
	compiled := p.message(root)
	// An Any can hold a message of any known type.
	if p.messages[anyName] != nil {
		for _, s := range p.catalogue.messages {
			s.message = p.message(s.descriptor)
		}
	}
	return compiled
}

func (p *planner) message(descriptor protoreflect.MessageDescriptor) *message {
	if m := p.messages[descriptor.FullName()]; m != nil {
		return m
	}
	m := &message{name: string(descriptor.FullName())}
	p.messages[descriptor.FullName()] = m
	if m.name == anyName {
		m.types = p.catalogue
	}
	for _, fd := range append(all(descriptor.Fields()), p.catalogue.extensions[descriptor.FullName()]...) {
		f := p.field(fd)
		m.fields, m.hasOneof = append(m.fields, f), m.hasOneof || f.oneof > 0
		if fd.Cardinality() == protoreflect.Required {
			m.required = append(m.required, f)
		}
	}
	// foo_bar and fooBar can both be fields in proto2. protobufjs loads no such file.
	declared := descriptor.Fields()
	indexOf := make(map[string]int, declared.Len()) // protocompile's ByName is a linear search
	for i := range declared.Len() {
		indexOf[string(declared.Get(i).Name())] = i
	}
	for i := range declared.Len() {
		if other, taken := indexOf[m.fields[i].name]; taken && other != i {
			m.fields[i].name = string(declared.Get(i).Name())
		}
	}
	slices.SortFunc(m.fields, func(a, b *field) int { return cmp.Compare(a.number, b.number) })
	const commonNumbers = 256
	for _, f := range m.fields {
		if f.number < commonNumbers {
			m.low = append(m.low, make([]*field, int(f.number)+1-len(m.low))...)
			m.low[f.number] = f
		}
	}
	return m
}

func (p *planner) field(fd protoreflect.FieldDescriptor) *field {
	f := &field{
		name:     fieldName(fd),
		number:   uint64(fd.Number()),
		kind:     fd.Kind(),
		wire:     wireOf(fd.Kind()),
		repeated: fd.IsList(),
		isMap:    fd.IsMap(),
	}
	if fd.IsExtension() {
		f.name = "." + string(fd.FullName().Parent().Append(protoreflect.Name(f.name)))
	}
	if oneof := fd.ContainingOneof(); oneof != nil {
		f.oneof = oneof.Index() + 1
	}
	if fd.Enum() != nil {
		f.enum = p.enum(fd.Enum())
	}
	if fd.Message() != nil {
		f.message = p.message(fd.Message())
	} else if !f.repeated && f.oneof == 0 {
		f.fallback, f.misreadFallback = f.defaults(fd)
	}
	return f
}

func (p *planner) enum(descriptor protoreflect.EnumDescriptor) map[int32]value.Value {
	if p.enums[descriptor.FullName()] == nil {
		names := map[int32]value.Value{}
		// Backwards, so that the first of several aliases stays.
		for _, v := range slices.Backward(all(descriptor.Values())) {
			names[int32(v.Number())] = value.String(string(v.Name()))
		}
		p.enums[descriptor.FullName()] = names
	}
	return p.enums[descriptor.FullName()]
}

func wireOf(kind protoreflect.Kind) uint64 {
	switch kind {
	case protoreflect.Fixed64Kind, protoreflect.Sfixed64Kind, protoreflect.DoubleKind:
		return wireFixed64
	case protoreflect.Fixed32Kind, protoreflect.Sfixed32Kind, protoreflect.FloatKind:
		return wireFixed32
	case protoreflect.StringKind, protoreflect.BytesKind, protoreflect.MessageKind:
		return wireBytes
	case protoreflect.GroupKind:
		return wireStartGroup
	default:
		return wireVarint
	}
}

// fieldName is protobufjs's name for a field, which is not always its JSON name.
func fieldName(fd protoreflect.FieldDescriptor) string {
	name := string(fd.Name())
	if fd.ContainingMessage().FullName() == anyName {
		return name // its built-in Any keeps type_url
	}
	if fd.Kind() == protoreflect.GroupKind && fd.Syntax() == protoreflect.Proto2 {
		group := string(fd.Message().Name())
		return strings.ToLower(group[:1]) + group[1:]
	}
	return camelCase(name)
}

// camelCase drops an underscore only before a lower-case letter, and never the first.
func camelCase(name string) string {
	out := make([]byte, 0, len(name))
	for i := range len(name) {
		if c := name[i]; i > 1 && name[i-1] == '_' && c >= 'a' && c <= 'z' {
			out[len(out)-1] = c - 'a' + 'A'
		} else {
			out = append(out, c)
		}
	}
	return string(out)
}

type list[T any] interface {
	Len() int
	Get(int) T
}

func all[T any](l list[T]) []T {
	items := make([]T, l.Len())
	for i := range items {
		items[i] = l.Get(i)
	}
	return items
}
