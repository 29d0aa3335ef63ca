package typedsuite

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protopath"
	"google.golang.org/protobuf/reflect/protorange"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/descriptorpb"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz/shape"
)

// withExtensionsAsFields stands in for generated code, which registers a file's extensions
// with protobuf-go. Without that they would be passed over as unknown, whatever they held.
func withExtensionsAsFields(message protoreflect.MessageDescriptor) (protoreflect.MessageDescriptor, error) {
	if message.ParentFile().Extensions().Len() == 0 {
		return message, nil
	}
	file := protodesc.ToFileDescriptorProto(message.ParentFile())
	file.Extension = slices.DeleteFunc(file.Extension, func(extension *descriptorpb.FieldDescriptorProto) bool {
		for _, extended := range file.GetMessageType() {
			if extension.GetExtendee() == "."+string(message.ParentFile().Package().Append(protoreflect.Name(extended.GetName()))) {
				extension.Extendee, extended.ExtensionRange, extended.Field = nil, nil, append(extended.Field, extension)
				return true
			}
		}
		return false
	})
	rebuilt, err := protodesc.NewFile(file, protoregistry.GlobalFiles)
	if err != nil {
		return nil, err
	}
	return cmp.Or(rebuilt.Messages().ByName(message.Name()), message), nil
}

// dropMergedKeys leaves, of a map's keys that differ only in bytes that are not UTF-8, the last in
// the payload. Printing merges them, and would choose by chance, since a Go map has no order.
func dropMergedKeys(message proto.Message, payload []byte) {
	place := func(key string) int { return lastDelimited(payload, key) }
	_ = protorange.Options{Resolver: new(protoregistry.Types)}.Range(message.ProtoReflect(), func(path protopath.Values) error { // it never fails
		entries, ok := path.Index(-1).Value.Interface().(protoreflect.Map)
		if !ok {
			return nil
		}
		kept := map[string]protoreflect.MapKey{}
		for key := range entries.Range {
			text, _ := unicode.UTF8.NewDecoder().String(key.String()) // it replaces what it cannot read
			if other, met := kept[text]; met {
				if place(other.String()) > place(key.String()) {
					key, other = other, key
				}
				entries.Clear(other)
			}
			kept[text] = key
		}
		return nil
	}, nil)
}

// lastDelimited returns where text last stands behind its length, however that is spelt, or -1.
func lastDelimited(payload []byte, text string) int {
	for at := range slices.Backward(payload) {
		if found, size := protowire.ConsumeBytes(payload[at:]); size > 0 && string(found) == text {
			return at
		}
	}
	return -1
}

// protobufProjection drops what a Go message cannot tell: the order of a map, and
// a zero that was on the wire from one that was not, in a field with no presence.
func protobufProjection(field diff.Field) projection {
	descriptor, _ := shape.Message(field) // with none, no record is read
	return func(dynamic diff.Tree, _ string) (string, bool) { return projectMessage(dynamic, descriptor), true }
}

func projectMessage(dynamic diff.Tree, descriptor protoreflect.MessageDescriptor) string {
	members := object{}
	if descriptor.FullName() == "google.protobuf.Any" {
		members["@type"] = "null" // an Any inside an Any has none, and the ledger knows an Any by it
	}
	for _, member := range dynamic.Children {
		fd := fieldNamed(descriptor, member.Name)
		single := func(v diff.Tree) (string, bool) { return projectSingle(v, fd), true }
		switch {
		case fd == nil: // a field inside an Any, which Go holds as bytes
			members[nameOf(member)] = member.Text
		case fd.IsMap():
			fd = fd.MapValue()
			fallthrough
		case fd.IsList():
			members[member.Name], _ = projectAll(member, single)
		case fd.HasPresence() || !isZero(member.Text, fd):
			members[member.Name], _ = single(member)
		}
	}
	return members.datum()
}

func projectSingle(dynamic diff.Tree, fd protoreflect.FieldDescriptor) string {
	if fd.Message() != nil && dynamic.Get("@type").Text == "" {
		return projectMessage(dynamic, fd.Message())
	}
	return dynamic.Text
}

func fieldNamed(descriptor protoreflect.MessageDescriptor, name string) protoreflect.FieldDescriptor {
	if extension, ok := strings.CutPrefix(name, "."); ok {
		if fd := fieldAmong(descriptor.ParentFile().Extensions(), string(protoreflect.FullName(extension).Name())); fd != nil {
			return fd
		}
	}
	return fieldAmong(descriptor.Fields(), name)
}

type fieldList interface {
	Len() int
	Get(int) protoreflect.FieldDescriptor
	ByName(protoreflect.Name) protoreflect.FieldDescriptor
}

func fieldAmong(fields fieldList, name string) protoreflect.FieldDescriptor {
	if exact := fields.ByName(protoreflect.Name(name)); exact != nil {
		return exact
	}
	for i := range fields.Len() {
		if strings.EqualFold(strings.ReplaceAll(string(fields.Get(i).Name()), "_", ""), strings.ReplaceAll(name, "_", "")) {
			return fields.Get(i)
		}
	}
	return nil
}

func isZero(datum string, fd protoreflect.FieldDescriptor) bool {
	switch fd.Kind() {
	case protoreflect.StringKind, protoreflect.BytesKind:
		return datum == `""`
	case protoreflect.EnumKind:
		return datum == `"`+string(fd.Enum().Values().ByNumber(0).Name())+`"`
	default:
		return datum == "0" || datum == `"0"` || datum == "false"
	}
}
