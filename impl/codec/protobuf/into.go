package protobuf

import (
	"cmp"
	"context"
	"math"
	"sync"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	"github.com/kafkaparity/kafkaparity/impl/consumer"
	"github.com/kafkaparity/kafkaparity/impl/limit"
)

// Into returns a decoder for a generated type: with Into[shop.Order](), a
// message's Value is a *shop.Order. It finds the message as [Codec] does, and
// reads it by protobuf-go's rules, under which a proto3 string must be UTF-8.
func Into[T any, Pointer interface {
	*T
	proto.Message
}]() consumer.Decoder[T] {
	var r structReader
	return func(_ context.Context, payload consumer.Payload, into *T) error {
		if err := payload.ExpectFormat("Protobuf", "PROTOBUF"); err != nil {
			return err
		}
		buf, err := payload.Borrow().Bytes()
		if err != nil {
			return err
		}
		if err := r.read(payload, buf, Pointer(into)); err != nil {
			return payload.DecodeError("Protobuf", err, "", "")
		}
		return nil
	}
}

// A structReader reads one generated type.
type structReader struct {
	once sync.Once
	plan *message // compiled when a payload first needs checking
}

func (r *structReader) read(payload consumer.Payload, buf []byte, into proto.Message) error {
	registry, err := registryOf(payload)
	if err != nil {
		return err
	}
	buf, pos, err := findMessage(payload, registry, buf)
	if err != nil {
		return err
	}
	// The library counts neither items nor the depth of unknown groups. An item takes at least a byte.
	body, limits := buf[pos:], payload.Limits()
	if len(body) > limits.Items || mayNestPast(limits.Depth, body, into) {
		if err := r.check(body, limits, into); err != nil {
			return err
		}
	}
	// Merging into a zero message saves resetting it. The library takes a level for
	// a map field even if it then skips the field.
	if err := (proto.UnmarshalOptions{Merge: true, RecursionLimit: min(limits.Depth, math.MaxInt32-1) + 1}).Unmarshal(body, into); err != nil {
		// Of bad bytes, the library says only that they are bad.
		return cmp.Or(r.check(body, limits, into), err)
	}
	return nil
}

// mayNestPast reports whether a message has a part that is long enough to pass
// that depth, at two bytes a level, and is not a string or bytes.
func mayNestPast(depth int, body []byte, into proto.Message) bool {
	for len(body)/2 >= depth {
		number, wire, tagSize := protowire.ConsumeTag(body)
		if tagSize < 0 || wire == protowire.StartGroupType {
			return true
		}
		size := protowire.ConsumeFieldValue(number, wire, body[tagSize:])
		if size < 0 {
			return true
		}
		if body = body[tagSize+size:]; (tagSize+size)/2 >= depth {
			if field := into.ProtoReflect().Descriptor().Fields().ByNumber(number); field == nil || field.Message() != nil {
				return true
			}
		}
	}
	return false
}

// check makes the codec's first pass, which builds nothing.
func (r *structReader) check(body []byte, limits limit.Limits, into proto.Message) error {
	r.once.Do(func() { r.plan = compile(into.ProtoReflect().Descriptor(), nil) })
	d := newDecoder(body, 0, settings{budget: limits.Budget()})
	defer d.release()
	d.parseWhole(r.plan)
	return d.err
}
