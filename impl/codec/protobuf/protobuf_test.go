package protobuf_test

import (
	"encoding/base64"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/kafkaparity/kafkaparity/impl/codec/protobuf"
	"github.com/kafkaparity/kafkaparity/impl/consumer"
	"github.com/kafkaparity/kafkaparity/impl/quirk"
	"github.com/kafkaparity/kafkaparity/impl/value"
)

func read(t *testing.T, codec consumer.Codec, quirks quirk.Set, payload string) (value.Value, error) {
	t.Helper()
	text := fmt.Sprintf(`{"records":{"t-0":[{"value":%q,"valueSchemaMetadata":{"schemaId":"1"}}]}}`, base64.StdEncoding.EncodeToString([]byte(payload)))
	event, err := consumer.New(consumer.Config{Value: consumer.Field{Codec: codec}, Quirks: quirks}).Parse(t.Context(), []byte(text))
	if err != nil {
		return value.Undefined(), err
	}
	return event.Records[0].Value(t.Context())
}

func TestGeneratedDescriptor(t *testing.T) {
	message := timestamppb.New(time.Unix(1750000000, 7))
	wire, err := proto.Marshal(message)
	if err != nil {
		t.Fatal(err)
	}
	v, err := read(t, protobuf.New(message.ProtoReflect().Descriptor()), quirk.None, "\x00"+string(wire))
	if want := `{"seconds":"1750000000","nanos":7}`; err != nil || v.String() != want {
		t.Errorf("got %v, %v; want %s", v, err, want)
	}
}

func TestDecodeFuncFailures(t *testing.T) {
	mine := errors.New("mine")
	_, err := read(t, protobuf.NewFunc(func([]byte, int, int) (value.Value, error) { return value.Null(), mine }), quirk.None, "\x00")
	if !errors.Is(err, mine) || !errors.Is(err, consumer.ErrDeserialization) {
		t.Errorf("an error came back as %v", err)
	}
	_, err = read(t, protobuf.NewFunc(func([]byte, int, int) (value.Value, error) { panic("mine") }), quirk.None, "\x00")
	if !errors.Is(err, consumer.ErrDeserialization) || !strings.Contains(err.Error(), "panicked: mine") {
		t.Errorf("a panic came back as %v", err)
	}
}

// picky takes only a message that starts with field 1, and counts its calls.
func picky(calls *int) protobuf.DecodeFunc {
	return func(buf []byte, pos, _ int) (value.Value, error) {
		if calls != nil {
			*calls++
		}
		if buf[pos] != 0x08 {
			return value.Null(), errors.New("refused")
		}
		return value.Int(int64(buf[pos+1])), nil
	}
}

// Each of these is right under only one reading of the count.
const zigzagCount, plainCount = "\x02\x02\x08\x07", "\x01\x01\x08\x07"

func TestIndexGuessIsSharedByTheProcess(t *testing.T) {
	var first, second, apart int
	for _, codec := range []*protobuf.Codec{
		protobuf.NewFunc(picky(&first)), protobuf.NewFunc(picky(&second)), protobuf.NewFunc(picky(&apart), protobuf.WithIndexGuess(new(protobuf.IndexGuess))),
	} {
		if _, err := read(t, codec, quirk.ConfluentIndexGuess, zigzagCount); err != nil {
			t.Fatal(err)
		}
	}
	if second != 1 || apart != 2 {
		t.Errorf("after one codec learnt the order, another needed %d tries, and one with its own state %d", second, apart)
	}
}

func TestIndexGuessUnderConcurrentReads(t *testing.T) {
	codec := protobuf.NewFunc(picky(nil), protobuf.WithIndexGuess(new(protobuf.IndexGuess)))
	var readers sync.WaitGroup
	for i := range 64 {
		readers.Go(func() {
			for n := range 50 {
				if v, err := read(t, codec, quirk.All, []string{zigzagCount, plainCount}[(i+n)%2]); err != nil || v.String() != "7" {
					t.Errorf("got %v, %v", v, err)
				}
			}
		})
	}
	readers.Wait()
}
