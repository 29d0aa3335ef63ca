package judge

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/dynamicpb"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/impl/codec/frame"
	"github.com/kafkaparity/kafkaparity/impl/codec/protobuf/protofile"
)

var protoTypes = diff.NewMemo[*protofile.File, *dynamicpb.Types]()

// A protoJudge reads messages of one type. Without one it has no opinion.
type protoJudge struct {
	types   *dynamicpb.Types
	message protoreflect.MessageType
	// Of the message in hand: the members still being written, and whether it allows no opinion.
	open   []protoMember
	unsure bool
}

func newProtoJudge(field diff.Field) *protoJudge {
	w := new(protoJudge)
	file, err := field.Proto()
	if err != nil {
		return w
	}
	w.types, err = protoTypes.Get(file, func() (*dynamicpb.Types, error) {
		files := new(protoregistry.Files)
		err := registerAsProto2(files, file.Descriptor)
		return dynamicpb.NewTypes(files), err
	})
	if err == nil {
		w.message, _ = w.types.FindMessageByName(protoreflect.FullName(field.Message))
	}
	return w
}

func (w *protoJudge) opinion(dst []byte, registry frame.Format, payload []byte) (datum []byte, err error) {
	if w.message == nil {
		return nil, errNoOpinion
	}
	if payload, err = afterIndexes(registry, payload); err != nil {
		return nil, err
	}
	message := w.message.New()
	if err := (proto.UnmarshalOptions{Resolver: w.types}).Unmarshal(payload, message.Interface()); err != nil {
		return nil, err
	}
	w.open, w.unsure = w.open[:0], false
	datum = w.appendMessage(dst, message)
	if w.unsure {
		return nil, errNoOpinion // how an Any is shown is the reference's rule and no format's
	}
	return datum, nil
}

// registerAsProto2 makes protobuf-go keep a zero that is on the wire and accept
// invalid UTF-8, as the consumer does. The wire format is the same.
func registerAsProto2(files *protoregistry.Files, file protoreflect.FileDescriptor) error {
	if _, err := files.FindFileByPath(file.Path()); err == nil {
		return nil
	}
	if file.Syntax() == protoreflect.Editions {
		return errNoOpinion
	}
	for i := range file.Imports().Len() {
		if err := registerAsProto2(files, file.Imports().Get(i).FileDescriptor); err != nil {
			return err
		}
	}
	declared := protodesc.ToFileDescriptorProto(file)
	declared.Syntax = nil
	for pending := declared.GetMessageType(); len(pending) > 0; pending = append(pending[1:], pending[0].GetNestedType()...) {
		for _, field := range pending[0].GetField() {
			field.Proto3Optional = nil
		}
	}
	rebuilt, err := protodesc.NewFile(declared, files)
	if err != nil {
		return err
	}
	return files.RegisterFile(rebuilt)
}

func afterIndexes(registry frame.Format, body []byte) ([]byte, error) {
	if registry == frame.None {
		return body, nil
	}
	first, n := protowire.ConsumeVarint(body)
	if n < 0 {
		return nil, protowire.ParseError(n)
	}
	if body = body[n:]; registry == frame.Glue {
		return body, nil
	}
	left := protowire.DecodeZigZag(first)
	for ; left > 0; left-- {
		index, n := protowire.ConsumeVarint(body)
		if n < 0 || protowire.DecodeZigZag(index) < 0 {
			break
		}
		body = body[n:]
	}
	if left != 0 {
		return nil, errors.New("bad message indexes")
	}
	return body, nil
}

var underscored = regexp.MustCompile(`\B_[a-z]`)

func memberName(fd protoreflect.FieldDescriptor) string {
	name := string(fd.Name())
	if fd.Kind() == protoreflect.GroupKind {
		name = name[:1] + string(fd.Message().Name()[1:])
	} else if strings.Contains(name, "_") {
		name = underscored.ReplaceAllStringFunc(name, func(s string) string { return strings.ToUpper(s[1:]) })
	}
	if fd.IsExtension() {
		name = "." + string(fd.FullName().Parent().Append(protoreflect.Name(name)))
	}
	return name
}

// A protoMember is a message's field, or a map's entry.
type protoMember struct {
	name  string
	fd    protoreflect.FieldDescriptor
	value protoreflect.Value
}

func (w *protoJudge) appendMessage(dst []byte, message protoreflect.Message) []byte {
	w.unsure = w.unsure || message.Descriptor().FullName() == "google.protobuf.Any"
	base := len(w.open)
	message.Range(func(fd protoreflect.FieldDescriptor, v protoreflect.Value) bool {
		name := memberName(fd)
		named := func(m protoMember) bool { return m.name == name }
		if name != string(fd.Name()) && (message.Descriptor().Fields().ByName(protoreflect.Name(name)) != nil || slices.ContainsFunc(w.open[base:], named)) {
			w.unsure = true // two fields come to one name
		}
		w.open = append(w.open, protoMember{name, fd, v})
		return true
	})
	// Order is not compared, but the usual one lets equal data be told by their text.
	slices.SortFunc(w.open[base:], func(a, b protoMember) int { return cmp.Compare(a.fd.Number(), b.fd.Number()) })
	return w.appendMembers(dst, base)
}

// appendMembers closes the members from base on.
func (w *protoJudge) appendMembers(dst []byte, base int) []byte {
	dst = append(dst, '{')
	for _, m := range w.open[base:] {
		dst = append(w.appendField(diff.AppendName(dst, m.name), m.fd, m.value), ',')
	}
	w.open = w.open[:base]
	return diff.Close(dst, '}')
}

func (w *protoJudge) appendField(dst []byte, fd protoreflect.FieldDescriptor, v protoreflect.Value) []byte {
	switch {
	case fd.IsMap():
		return w.appendMap(dst, fd.MapValue(), v.Map())
	case fd.IsList():
		dst = append(dst, '[')
		for i := range v.List().Len() {
			dst = append(w.appendSingle(dst, fd, v.List().Get(i)), ',')
		}
		return diff.Close(dst, ']')
	}
	return w.appendSingle(dst, fd, v)
}

func (w *protoJudge) appendMap(dst []byte, values protoreflect.FieldDescriptor, entries protoreflect.Map) []byte {
	base := len(w.open)
	entries.Range(func(key protoreflect.MapKey, v protoreflect.Value) bool {
		w.open = append(w.open, protoMember{text([]byte(key.String())), values, v})
		return true
	})
	members := w.open[base:]
	slices.SortFunc(members, func(a, b protoMember) int { return strings.Compare(a.name, b.name) })
	for i := 1; i < len(members); i++ {
		// Two ill-formed keys can decode alike, and the order that settles it is gone.
		w.unsure = w.unsure || members[i].name == members[i-1].name
	}
	return w.appendMembers(dst, base)
}

func (w *protoJudge) appendSingle(dst []byte, fd protoreflect.FieldDescriptor, v protoreflect.Value) []byte {
	switch x := v.Interface().(type) {
	case protoreflect.Message:
		return w.appendMessage(dst, x)
	case protoreflect.EnumNumber:
		if named := fd.Enum().Values().ByNumber(x); named != nil {
			return diff.AppendText(dst, string(named.Name()))
		}
		return strconv.AppendInt(dst, int64(x), 10)
	case int64:
		return append(strconv.AppendInt(append(dst, '"'), x, 10), '"')
	case uint64:
		return append(strconv.AppendUint(append(dst, '"'), x, 10), '"')
	case float32, float64:
		if f := v.Float(); math.IsNaN(f) || math.IsInf(f, 0) {
			return diff.AppendText(dst, strings.TrimPrefix(strings.Replace(fmt.Sprint(f), "Inf", "Infinity", 1), "+"))
		}
		return diff.AppendFloat(dst, v.Float())
	case string:
		return diff.AppendText(dst, text([]byte(x)))
	case []byte:
		return append(base64.StdEncoding.AppendEncode(append(dst, '"'), x), '"')
	default:
		return fmt.Append(dst, x)
	}
}
