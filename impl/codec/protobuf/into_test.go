package protobuf_test

import (
	"errors"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/types/known/typepb"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/kafkaparity/kafkaparity/impl/codec/protobuf"
	"github.com/kafkaparity/kafkaparity/impl/consumer"
	"github.com/kafkaparity/kafkaparity/impl/internal/eventtest"
	"github.com/kafkaparity/kafkaparity/impl/limit"
)

func TestTheNextRecordSpoilsNoMessage(t *testing.T) {
	first, err := eventtest.Read(t, protobuf.Into[wrapperspb.BytesValue](), eventtest.Value("\x0a\x01a\x10\x01"), eventtest.Value("\x0a\x01b\x10\x02"))
	if err != nil || string(first.GetValue()) != "a" || string(first.ProtoReflect().GetUnknown()) != "\x10\x01" {
		t.Errorf("got %v, %v", first, err)
	}
}

func TestIntoFindsDeepGroupsInALongMessage(t *testing.T) {
	text := protowire.AppendString(nil, strings.Repeat("a", 5000))
	groups := func(depth int) []byte { return []byte(strings.Repeat("\x7b", depth) + strings.Repeat("\x7c", depth)) }
	for reason, row := range map[string]struct {
		rest    []byte
		refused bool
	}{
		"just under, after the text": {groups(999), false},
		"over, after the text":       {groups(1000), true},
		"just under, in a field":     {protowire.AppendBytes([]byte{0x12}, groups(998)), false},
		"over, in a field":           {protowire.AppendBytes([]byte{0x12}, groups(999)), true},
	} {
		_, err := eventtest.Read(t, protobuf.Into[typepb.Type](), eventtest.Value("\x0a"+string(text)+string(row.rest)))
		if _, refused := errors.AsType[*limit.Error](err); refused != row.refused || !refused && err != nil {
			t.Errorf("%s: got %v", reason, err)
		}
	}
}

func TestIntoErrors(t *testing.T) {
	for members, want := range map[string]string{
		eventtest.Value("\x0a\x05ab"): "truncated message: a field at byte 2",
		eventtest.Value(strings.Repeat("\x13", 1000) + strings.Repeat("\x14", 1000)): "nesting limit",
		eventtest.Value("{}") + `,"valueSchemaMetadata":{"dataFormat":"JSON"}`:       "EventRecordFormat to SOURCE",
	} {
		if _, err := eventtest.Read(t, protobuf.Into[wrapperspb.BytesValue](), members); !errors.Is(err, consumer.ErrDeserialization) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want %q", members, err, want)
		}
	}
}
