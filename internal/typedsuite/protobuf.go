package typedsuite

import (
	"strings"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz/shape"
)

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
		case fd == nil: // an extension, or a field inside an Any: Go holds their bytes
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
	fields := descriptor.Fields()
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
