package json_test

import (
	jsonv2 "encoding/json/v2"
	"errors"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/kafkaparity/kafkaparity/impl/codec/json"
	"github.com/kafkaparity/kafkaparity/impl/consumer"
	"github.com/kafkaparity/kafkaparity/impl/internal/eventtest"
)

type order struct {
	ID     int8           `json:"id"`
	At     time.Time      `json:"at"`
	From   netip.Addr     `json:"from"`
	Counts map[string]int `json:"counts"`
}

func TestErrorsNameTheCauseAndNotThePayload(t *testing.T) {
	for payload, want := range map[string]string{
		`{"id":31337}`:                       "at /id (byte 6), a number cannot be read into int8: value out of range",
		`{"id":"secret"}`:                    "a string cannot be read into int8",
		`{"at":"secret"}`:                    "at /at (byte 6), a string cannot be read into time.Time",
		`{"from":"secret"}`:                  "netip.Addr",
		`{"counts":{"secret":true}}`:         "at /counts/* (byte 20), a boolean",
		`{"counts":{"secret":1,"secret":2}}`: "duplicate object member name",
		`{"id":1}secret`:                     "invalid JSON at byte 8: expected the end of the text",
		`{"note":"secret`:                    "expected a closing",
		`null`:                               "the payload is null",
		strings.Repeat("[", 1001):            "nesting limit",
	} {
		_, err := eventtest.Read(t, json.Into[order](), eventtest.Value(payload))
		if !errors.Is(err, consumer.ErrDeserialization) || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") || strings.Contains(err.Error(), "31337") {
			t.Errorf("%.40s: got %v, want %q", payload, err, want)
		}
	}
}

func TestNames(t *testing.T) {
	const payload = `{"ID":1,"user_name":"a"}`
	if tagged, err := eventtest.Read(t, json.Into[order](), eventtest.Value(payload)); err != nil || tagged.ID != 0 {
		t.Errorf("a tag is exact, as in TypeScript: got %v, %v", tagged, err)
	}
	if untagged, err := eventtest.Read(t, json.Into[struct{ UserName string }](), eventtest.Value(payload)); err != nil || untagged.UserName != "a" {
		t.Errorf("got %v, %v", untagged, err)
	}
	if _, err := eventtest.Read(t, json.Into[order](jsonv2.RejectUnknownMembers(true)), eventtest.Value(payload)); !errors.Is(err, jsonv2.ErrUnknownName) {
		t.Errorf("got %v", err)
	}
}

// careless keeps what it is given, which an unmarshaler should copy.
type careless []byte

func (c *careless) UnmarshalJSON(text []byte) error {
	*c = text
	return nil
}

func TestTheNextRecordSpoilsNoValue(t *testing.T) {
	first, err := eventtest.Read(t, json.Into[[]careless](), eventtest.Value(`[111]`), eventtest.Value(`[222]`))
	if err != nil || string((*first)[0]) != "111" {
		t.Errorf("got %q, %v", first, err)
	}
}

func TestAnotherDataFormat(t *testing.T) {
	_, err := eventtest.Read(t, json.Into[order](), eventtest.Value("\x02")+`,"valueSchemaMetadata":{"dataFormat":"AVRO","schemaId":"1"}`)
	if !errors.Is(err, consumer.ErrDeserialization) || !strings.Contains(err.Error(), `dataFormat is "AVRO"`) || !strings.Contains(err.Error(), "EventRecordFormat to JSON") {
		t.Errorf("got %v", err)
	}
}
