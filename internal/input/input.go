// Package input reads what users hand to the commands: events and schemas.
package input

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"golang.org/x/text/transform"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/impl/codec/avro"
	"github.com/kafkaparity/kafkaparity/impl/codec/frame"
	"github.com/kafkaparity/kafkaparity/impl/codec/protobuf/protofile"
	"github.com/kafkaparity/kafkaparity/impl/limit"
)

// Event reads an event's file, or stdin if the path is "-".
func Event(path string, stdin io.Reader) ([]byte, error) {
	if path == "-" {
		return readText(stdin, "standard input")
	}
	return readFile(path)
}

func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return readText(file, path)
}

// readText gives UTF-8 with no byte order mark, whichever mark the text had.
func readText(r io.Reader, name string) ([]byte, error) {
	raw, err := io.ReadAll(io.LimitReader(r, limit.DefaultEventBytes+1))
	if err != nil {
		return nil, err
	}
	if len(raw) > limit.DefaultEventBytes {
		return nil, fmt.Errorf("%s: %w bytes", name, &limit.Error{Limit: limit.EventBytes, Max: limit.DefaultEventBytes})
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), raw)
	return text, err
}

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
		schema, err := readFile(rest)
		return diff.Field{Type: kind, Schema: string(schema), Framing: framing}, err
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
	file, err := protofile.LoadWith(path, readFile)
	if err != nil {
		return diff.Field{}, err
	}
	message, err := file.Message(name)
	if err != nil {
		return diff.Field{}, err
	}
	base := file.Descriptor.Path()
	field := diff.Field{Type: "protobuf", Schema: file.Sources[base], Imports: file.Sources, Message: string(message.FullName())}
	delete(field.Imports, base)
	return field, nil
}
