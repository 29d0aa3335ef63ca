package input

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/impl/codec/avro"
	"github.com/kafkaparity/kafkaparity/impl/codec/frame"
	"github.com/kafkaparity/kafkaparity/impl/codec/protobuf/protofile"
)

// protobufSpec takes the message from the end, since a path may hold colons.
var protobufSpec = regexp.MustCompile(`^(.+):\s*([\w.]+)\s*$`)

// Field reads a SPEC, and the files that it names.
func Field(spec string, framing frame.Format) (diff.Field, error) {
	kind, rest, hasRest := strings.Cut(spec, ":")
	switch kind = strings.ToLower(strings.TrimSpace(kind)); {
	case kind == "text" && !hasRest:
		return diff.Field{}, nil
	case kind == "json" && !hasRest:
		return diff.Field{Type: kind}, nil
	case kind == "avro" && rest != "":
		schema, err := avroSchema(rest)
		return diff.Field{Type: kind, Schema: schema, Framing: framing}, err
	case kind == "protobuf" && protobufSpec.MatchString(rest):
		parts := protobufSpec.FindStringSubmatch(rest)
		return protobufField(parts[1], parts[2])
	}
	return diff.Field{}, fmt.Errorf("%q is not text, json, avro:FILE.avsc or protobuf:FILE.proto:pkg.Message", spec)
}

// CheckSchema returns an error for an Avro schema that is not valid. Both sides
// would refuse every record under it alike, and comparing would teach nothing.
func CheckSchema(field diff.Field) error {
	if field.Type != "avro" {
		return nil
	}
	return avro.New(field.Schema).Err()
}

func protobufField(path, name string) (diff.Field, error) {
	file, err := protofile.LoadWith(path, readSchema)
	if err != nil {
		return diff.Field{}, err
	}
	message, err := file.Message(name)
	if err != nil {
		var names []string
		for _, m := range file.Messages() {
			names = append(names, string(m.FullName()), string(m.Name()))
		}
		if slices.Contains(names, name) { // it is ambiguous
			return diff.Field{}, err
		}
		return diff.Field{}, fmt.Errorf("%w%s", err, diff.Suggestion(name, names))
	}
	base := file.Descriptor.Path()
	field := diff.Field{Type: "protobuf", Schema: file.Sources[base], Imports: file.Sources, Message: string(message.FullName())}
	delete(field.Imports, base)
	return field, nil
}
