package shape

import (
	"regexp"
	"slices"
	"strings"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/kafkaparity/kafkaparity/diff"
)

var pathStep = regexp.MustCompile(`\.(\w+)|\[\d+]|\["((?:[^"\\]|\\.)*)"]`)

// TypeAt names the schema's type at which a difference in a value lies, or
// returns "". It tells apart faults that look alike, as in floats and in longs.
func TypeAt(c *diff.Case, d diff.Difference) string {
	_, read, _ := d.Read()
	field := c.Field(read)
	if field == nil || field.Parser != "" || c.Printed || strings.HasPrefix(d.Inner(), "(") || d.Kind == diff.KindAccepts || d.Kind == diff.KindRejects {
		return ""
	}
	var path []string
	for _, m := range pathStep.FindAllStringSubmatch(d.Inner(), -1) {
		path = append(path, m[1]+m[2])
	}
	// A member that only one side has is a matter of what holds it.
	if len(path) > 0 && (d.Kind == diff.KindMissing || d.Kind == diff.KindExtra) {
		path = path[:len(path)-1]
	}
	switch field.Type {
	case "avro":
		return avroTypeAt(ParseAvro(field.Schema), path)
	case "protobuf":
		if message, err := Message(*field); err == nil {
			return protoTypeAt(message, path)
		}
	}
	return ""
}

func avroTypeAt(t *AvroType, path []string) string {
	for _, name := range path {
		i := 0
		switch t.Kind {
		case "record":
			i = slices.Index(t.Labels, name)
		case "union":
			i = slices.IndexFunc(t.Parts, func(branch *AvroType) bool { return branch.Name == name })
		}
		if i < 0 || i >= len(t.Parts) {
			return ""
		}
		t = t.Parts[i]
	}
	return t.Kind
}

// Message returns the descriptor that a Protobuf field reads.
func Message(field diff.Field) (protoreflect.MessageDescriptor, error) {
	file, err := field.Proto()
	if err != nil {
		return nil, err
	}
	return file.Message(field.Message)
}

func protoTypeAt(message protoreflect.MessageDescriptor, path []string) string {
	if len(path) == 0 {
		return "message"
	}
	flat := func(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }
	for i := range message.Fields().Len() {
		fd, rest := message.Fields().Get(i), path[1:]
		if flat(string(fd.Name())) != flat(path[0]) {
			continue
		}
		switch {
		case fd.IsMap() && len(rest) == 0:
			return "map"
		case fd.IsList() && len(rest) == 0:
			return "repeated"
		case fd.IsMap():
			fd, rest = fd.MapValue(), rest[1:]
		case fd.IsList():
			rest = rest[1:]
		}
		if fd.Message() != nil {
			return protoTypeAt(fd.Message(), rest)
		}
		return fd.Kind().String()
	}
	return ""
}
