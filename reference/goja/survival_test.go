package goja_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"github.com/kafkaparity/kafkaparity/diff"
)

func valueCase(field diff.Field, payload []byte) *diff.Case {
	record := `{"valueSchemaMetadata":{},"value":"` + base64.StdEncoding.EncodeToString(payload) + `"}`
	return &diff.Case{Event: `{"records":{"t-0":[` + record + `]}}`, Value: field, Reads: []diff.Read{diff.ReadValue}}
}

func headerCase(value string) *diff.Case {
	return &diff.Case{Event: `{"records":{"t-0":[{"headers":[{"h":` + value + `}]}]}}`, Reads: []diff.Read{diff.ReadHeaders}}
}

// nestedMessages encodes that many messages, each field 1 of the one before.
func nestedMessages(depth int) []byte {
	var reversed []byte
	for range depth {
		prefix := binary.AppendUvarint([]byte{0x0a}, uint64(len(reversed)))
		slices.Reverse(prefix)
		reversed = append(reversed, prefix...)
	}
	slices.Reverse(reversed)
	return reversed
}

// outcome is how a case ended: its death, or its last step's error or value.
func outcome(o diff.Observation) string {
	if o.Death != "" {
		return string(o.Death)
	}
	last := o.Steps[len(o.Steps)-1]
	if last.Error != nil {
		return last.Error.Name + ": " + string(last.Error.Message)
	}
	return string(last.Value)
}

func TestHostileCaseCostsOnlyItself(t *testing.T) {
	pool := startPool(t, installPin(t))
	bystander := valueCase(diff.Field{Type: "avro", Schema: `"int"`}, []byte{14})
	for _, test := range []struct {
		name    string
		hostile *diff.Case
		want    string
	}{
		{
			"an array of 2^40 nulls",
			valueCase(diff.Field{Type: "avro", Schema: `{"type":"array","items":"null"}`}, []byte{0x80, 0x80, 0x80, 0x80, 0x80, 0x40, 0}),
			string(diff.HeapExhausted),
		},
		{"a Buffer larger than the heap", headerCase(`{"length":4e9}`), string(diff.HeapExhausted)},
		{"a Buffer larger than any", headerCase(`{"length":1e15}`), "RangeError: Array buffer allocation failed"},
		{
			"a record that contains itself",
			valueCase(diff.Field{Type: "avro", Schema: `{"type":"record","name":"R","fields":[{"name":"r","type":"R"}]}`}, []byte{0}),
			"KafkaConsumerDeserializationError: Failed to deserialize Avro message: RangeError: Maximum call stack size exceeded",
		},
		{
			"messages nested deeper than the stack",
			valueCase(diff.Field{Type: "protobuf", Schema: `syntax = "proto3"; message M { M m = 1; }`, Message: "M"}, nestedMessages(20_000)),
			string(diff.Crashed),
		},
		{
			"JSON nested deeper than the heap",
			valueCase(diff.Field{Type: "json"}, bytes.Repeat([]byte("["), 700_000)),
			string(diff.HeapExhausted),
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			got := observe(t, pool, bystander, test.hostile, bystander)
			if ended := outcome(got[1]); !strings.HasPrefix(ended, test.want) {
				t.Errorf("the case ended with %.200q, want %q", ended, test.want)
			}
			if before, after := outcome(got[0]), outcome(got[2]); before != "7" || after != "7" {
				t.Errorf("its neighbours gave %q and %q, want 7", before, after)
			}
		})
	}
}
