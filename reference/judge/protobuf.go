package judge

import (
	"encoding/base64"
	"errors"
	"fmt"
	"math"
	"regexp"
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

func protobufOpinion(field diff.Field, registry frame.Format, payload []byte) ([]byte, error) {
	file, err := field.Proto()
	if err != nil {
		return nil, errNoOpinion
	}
	types, err := protoTypes.Get(file, func() (*dynamicpb.Types, error) {
		files := new(protoregistry.Files)
		err := registerAsProto2(files, file.Descriptor)
		return dynamicpb.NewTypes(files), err
	})
	if err != nil {
		return nil, errNoOpinion
	}
	messageType, err := types.FindMessageByName(protoreflect.FullName(field.Message))
	if err != nil {
		return nil, errNoOpinion
	}
	if payload, err = afterIndexes(registry, payload); err != nil {
		return nil, err
	}
	message := messageType.New()
	if err := (proto.UnmarshalOptions{Resolver: types}).Unmarshal(payload, message.Interface()); err != nil {
		return nil, err
	}
	var w protoWalk
	datum := w.appendMessage(nil, message)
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

type protoWalk struct{ unsure bool }

var underscored = regexp.MustCompile(`\B_[a-z]`)

func (w *protoWalk) appendMessage(dst []byte, message protoreflect.Message) []byte {
	w.unsure = w.unsure || message.Descriptor().FullName() == "google.protobuf.Any"
	members := object{}
	message.Range(func(fd protoreflect.FieldDescriptor, v protoreflect.Value) bool {
		name := string(fd.Name())
		if fd.Kind() == protoreflect.GroupKind {
			name = name[:1] + string(fd.Message().Name()[1:])
		} else if strings.Contains(name, "_") {
			name = underscored.ReplaceAllStringFunc(name, func(s string) string { return strings.ToUpper(s[1:]) })
		}
		if fd.IsExtension() {
			name = "." + string(fd.FullName().Parent().Append(protoreflect.Name(name)))
		}
		if other := message.Descriptor().Fields().ByName(protoreflect.Name(name)); other != nil && other != fd {
			w.unsure = true // two fields come to one name
		}
		members[name] = w.field(fd, v)
		return true
	})
	return members.appendTo(dst)
}

func (w *protoWalk) field(fd protoreflect.FieldDescriptor, v protoreflect.Value) []byte {
	switch {
	case fd.IsMap():
		members := object{}
		v.Map().Range(func(key protoreflect.MapKey, v protoreflect.Value) bool {
			name := text([]byte(key.String()))
			// Two ill-formed keys can decode alike, and the order that settles it is gone.
			w.unsure = w.unsure || members[name] != nil
			members[name] = w.appendSingle(nil, fd.MapValue(), v)
			return true
		})
		return members.appendTo(nil)
	case fd.IsList():
		dst := []byte{'['}
		for i := range v.List().Len() {
			dst = append(w.appendSingle(dst, fd, v.List().Get(i)), ',')
		}
		return diff.Close(dst, ']')
	}
	return w.appendSingle(nil, fd, v)
}

func (w *protoWalk) appendSingle(dst []byte, fd protoreflect.FieldDescriptor, v protoreflect.Value) []byte {
	switch x := v.Interface().(type) {
	case protoreflect.Message:
		return w.appendMessage(dst, x)
	case protoreflect.EnumNumber:
		if named := fd.Enum().Values().ByNumber(x); named != nil {
			return diff.AppendText(dst, string(named.Name()))
		}
		return strconv.AppendInt(dst, int64(x), 10)
	case int64, uint64:
		return fmt.Appendf(dst, `"%d"`, x)
	case float32, float64:
		if f := v.Float(); math.IsNaN(f) || math.IsInf(f, 0) {
			return diff.AppendText(dst, strings.TrimPrefix(strings.Replace(fmt.Sprint(f), "Inf", "Infinity", 1), "+"))
		}
		return diff.AppendFloat(dst, v.Float())
	case string:
		return diff.AppendText(dst, text([]byte(x)))
	case []byte:
		return diff.AppendText(dst, base64.StdEncoding.EncodeToString(x))
	default:
		return fmt.Append(dst, x)
	}
}
