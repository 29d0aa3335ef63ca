package avro_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/kafkaparity/kafkaparity/impl/codec/avro"
	"github.com/kafkaparity/kafkaparity/impl/codec/frame"
	"github.com/kafkaparity/kafkaparity/impl/consumer"
	"github.com/kafkaparity/kafkaparity/impl/internal/eventtest"
)

func record(fields ...string) string {
	return `{"type":"record","name":"Order","fields":[` + strings.Join(fields, ",") + "]}"
}

const (
	id     = `{"name":"id","type":"long"}`
	note   = `{"name":"note","type":["null","string"],"default":null}`
	millis = `{"name":"at","type":{"type":"long","logicalType":"timestamp-millis"}}`
)

type base struct {
	ID int8 `avro:"id"`
}

func setUp[T any](schema string, options ...avro.Option) error {
	_, err := avro.Into[T](schema, options...)
	return err
}

func writtenAs(schema string) avro.Option {
	return avro.WithWriterSchemas(map[string]string{"1": schema})
}

func TestSetUp(t *testing.T) {
	type node struct {
		base
		Next  *node `avro:"next"`
		Local int   `avro:"-"`
	}
	type timed struct {
		At time.Time `avro:"at"`
	}
	type plainNote struct {
		Note string `avro:"note"`
	}
	for _, row := range []struct {
		reason string
		err    error
		want   string
	}{
		{"embedded, recursive, ignored and left out", setUp[node](record(id, note, `{"name":"next","type":["null","Order"]}`)), ""},
		{"a file saved with a byte order mark", setUp[base]("\uFEFF" + record(id) + "\r\n"), ""},
		{"a default for a later branch", setUp[base](record(id, `{"name":"n","type":["string","null"],"default":null}`)), ""},
		{"no schema", setUp[base](" "), "empty"},
		{"not a schema", setUp[base](`{"type":"record"}`), "invalid"},
		{"no tag", setUp[struct{ ID int64 }](record(id)), `has no field "ID"`},
		{"not exported", setUp[struct {
			id int64 `avro:"id"` // that it is unexported is the mistake
		}](record(id)), "not exported"},
		{"an embedded field", setUp[[]node](`{"type":"array","items":` + record(note) + "}"), `has no field "id"`},
		{"null would read as empty", setUp[plainNote](record(note)), "plainNote.Note can be null: make it a *string"},
		{"null would read as a zero struct", setUp[base](`["null",` + record(id) + "]"), "can be null"},
		{"a writer with no id field", setUp[base](record(id), writtenAs(record(note))), `with the id "1"`},
		{"a writer in other units", setUp[timed](record(millis), writtenAs(record(strings.Replace(millis, "millis", "micros", 1)))), "Order.at is written as timestamp-micros"},
	} {
		if (row.err == nil) != (row.want == "") || !strings.Contains(fmt.Sprint(row.err), row.want) {
			t.Errorf("%s: got %v, want %q", row.reason, row.err, row.want)
		}
	}
}

func TestWriterIsChosenByID(t *testing.T) {
	const uuid, uuidBytes = "0F6C1E52-7A3B-4C1D-9E8F-2B4A6C8D0E1F", "\x0f\x6c\x1e\x52\x7a\x3b\x4c\x1d\x9e\x8f\x2b\x4a\x6c\x8d\x0e\x1f"
	old := record(`{"name":"gone","type":"string"}`, `{"name":"id","type":"int"}`)
	writers := avro.WithWriterSchemas(map[string]string{"258": old, uuid: old})
	withID := func(id string) string { return `,"valueSchemaMetadata":{"dataFormat":"AVRO","schemaId":"` + id + `"}` }
	for _, row := range []struct {
		framing frame.Format
		members string
		want    error
	}{
		{frame.None, eventtest.Value("\x02a\x0e") + withID("258"), nil},
		{frame.Glue, eventtest.Value("\x02a\x0e") + withID(strings.ToLower(uuid)), nil},
		{frame.Confluent, eventtest.Value("\x00\x00\x00\x01\x02\x02a\x0e"), nil},
		{frame.Glue, eventtest.Value("\x03\x00" + uuidBytes + "\x02a\x0e"), nil},
		{frame.None, eventtest.Value("\x0e"), nil},
		{frame.None, eventtest.Value("\x0e") + withID("259"), consumer.ErrMissingSchema},
		{frame.None, eventtest.Value("\x0e") + withID(""), consumer.ErrMissingSchema},
		{frame.Confluent, eventtest.Value("\x00\x00\x00\x01\x03\x0e"), consumer.ErrMissingSchema},
	} {
		options := []avro.Option{writers, avro.WithFraming(row.framing)}
		if got, err := eventtest.Read(t, consumer.Must(avro.Into[base](record(id), options...)), row.members); !errors.Is(err, row.want) || err == nil && got.ID != 7 {
			t.Errorf("%s: got %v, %v", row.members, got, err)
		}
		if got, err := eventtest.Read(t, consumer.Dynamic(avro.New(record(id), options...)), row.members); !errors.Is(err, row.want) || errors.Is(err, consumer.ErrDeserialization) || err == nil && got.Get("id").String() != "7" {
			t.Errorf("%s, dynamic: got %v, %v", row.members, got, err)
		}
	}
}

func TestErrorsNameTheCauseAndNotThePayload(t *testing.T) {
	decode := consumer.Must(avro.Into[base](record(id, `{"name":"paid","type":"boolean"}`)))
	for members, want := range map[string]string{
		eventtest.Value("\xd2\xe9\x03\x01"):                                          "field id: cannot use int8 with Avro type long",
		eventtest.Value("\x0e"):                                                      "truncated",
		eventtest.Value("\x0e\x01\x00"):                                              "trailing",
		eventtest.Value("\x0e\x02"):                                                  "neither 0 nor 1",
		eventtest.Value("\x00\x00\x00\x00\x01\x0e\x01"):                              "confluent frame does: if it is one, set the framing (avro.WithFraming, or --framing)",
		eventtest.Value(`{"id":7}`) + `,"valueSchemaMetadata":{"dataFormat":"JSON"}`: "EventRecordFormat to SOURCE",
	} {
		if _, err := eventtest.Read(t, decode, members); !errors.Is(err, consumer.ErrDeserialization) || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "31337") {
			t.Errorf("%s: got %v, want %q", members, err, want)
		}
	}
}

func TestABlockThatIsSkippedMayMisstateItsSize(t *testing.T) {
	decode := consumer.Must(avro.Into[base](record(`{"name":"unread","type":{"type":"array","items":"int"}}`, id)))
	if got, err := eventtest.Read(t, decode, eventtest.Value("\x03\x02\x02\x00\x00\x0e")); err != nil || got.ID != 7 {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestAReplacedMapEntryNeedNotFit(t *testing.T) {
	decode := consumer.Must(avro.Into[map[string]int8](`{"type":"map","values":"int"}`))
	if got, err := eventtest.Read(t, decode, eventtest.Value("\x04\x02k\xd2\xe9\x03\x02k\x0e\x00")); err != nil || (*got)["k"] != 7 {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestChangingADefaultChangesNoOtherRecord(t *testing.T) {
	type tagged struct {
		Tag []byte `avro:"tag"`
	}
	decode := consumer.Must(avro.Into[tagged](record(`{"name":"tag","type":"bytes","default":"a"}`), avro.WithWriterSchemas(map[string]string{"": record(id)})))
	for range 2 {
		got, err := eventtest.Read(t, decode, eventtest.Value("\x0e"))
		if err != nil || string(got.Tag) != "a" {
			t.Fatalf("got %v, %v", got, err)
		}
		got.Tag[0] = 'b'
	}
}

func TestADefaultMayLeaveOutARecursiveField(t *testing.T) {
	type tree struct {
		Size  int64  `avro:"size"`
		Twigs []tree `avro:"twigs"`
	}
	type wood struct {
		Trees map[string][]tree `avro:"trees"`
	}
	const treeType = `{"type":"record","name":"Tree","fields":[{"name":"size","type":"long","default":9007199254740993},{"name":"twigs","type":{"type":"array","items":"Tree"},"default":[]}]}`
	trees := `{"name":"trees","type":[{"type":"map","values":{"type":"array","items":` + treeType + `}},"null"],"default":{"oaks":[{"size":1,"twigs":[{}]}]}}`
	decode := consumer.Must(avro.Into[wood](record(trees), avro.WithWriterSchemas(map[string]string{"": record(id)})))
	if got, err := eventtest.Read(t, decode, eventtest.Value("\x0e")); err != nil || fmt.Sprint(got.Trees) != "map[oaks:[{1 [{9007199254740993 []}]}]]" {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestNoHintOfAFramingThatIsSet(t *testing.T) {
	const frameInAFrame = "\x00\x00\x00\x00\x01\x00\x00\x00\x00\x01\x02"
	_, err := eventtest.Read(t, consumer.Must(avro.Into[int32](`"int"`, avro.WithFraming(frame.Confluent))), eventtest.Value(frameInAFrame))
	if err == nil || strings.Contains(err.Error(), "set the framing") {
		t.Errorf("got %v", err)
	}
}

// Under the wrong schema, an index is some field's value.
func TestALargeIndexIsWithheld(t *testing.T) {
	for payload, want := range map[string]string{"\xce\x0f": "index: 999", "\xd0\x0f": "index: a large number"} {
		if _, err := eventtest.Read(t, consumer.Dynamic(avro.New(`["null","int"]`)), eventtest.Value(payload)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
