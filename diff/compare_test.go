package diff_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kafkaparity/kafkaparity/diff"
)

func gave(data ...diff.Datum) diff.Observation {
	o := diff.Observation{Steps: []diff.Step{{At: "event", Value: "{}"}}}
	for i, datum := range data {
		o.Steps = append(o.Steps, diff.Step{At: diff.At(i, diff.ReadValue), Value: datum})
	}
	return o
}

func threw(name string, message diff.Text) diff.Observation {
	o := gave("")
	o.Steps[1].Error = &diff.Error{Name: name, Message: message}
	return o
}

func TestCompare(t *testing.T) {
	const wrapped, avro, proto = "KafkaConsumerDeserializationError", "Failed to deserialize Avro message: ", "Failed to deserialize Protobuf message: "
	twice := func(second diff.Datum) diff.Observation {
		o := gave("1", second)
		o.Steps[2].At = o.Steps[1].At
		return o
	}
	withCause := threw("E", "m")
	withCause.Steps[1].Error.Cause = "[]"
	logging := gave("1")
	logging.Steps[1].Logged = `[{"message":"m"}]`
	for _, row := range []struct {
		reason       string
		ours, theirs diff.Observation
		want         []string
	}{
		{"spelling is not a difference", gave(`{"a": "\u0041\/"}`), gave(`{"\u0061":"A/"}`), nil},
		{"each path is its own difference", gave(`{"a":1,"b c":[1,2]}`), gave(`{"a":2,"b c":[1,3]}`), []string{".a value", `["b c"][1] value`}},
		{"key order counts", gave(`{"a":1,"b":2}`), gave(`{"b":2,"a":1}`), []string{" key-order"}},
		{"a missing key does not hide the order of the rest", gave(`{"a":1,"b":2}`), gave(`{"b":2,"c":3,"a":1}`), []string{".c missing", " key-order"}},
		{"a repeated key is not merged away", gave(`{"a":1,"a":1}`), gave(`{"a":1}`), []string{".a extra"}},
		{"a length does not hide an element", gave(`[1,2]`), gave(`[9]`), []string{" length", "[0] value"}},
		{"undefined is not null", gave(diff.Undefined), gave("null"), []string{" type"}},
		{"undefined is not absent", gave(`{"a":{"$":"undefined"}}`), gave("{}"), []string{".a extra"}},
		{"a tag is not an object that looks like one", gave(diff.Undefined), gave(`{"$$":"undefined"}`), []string{" type"}},
		{"zero has a sign", gave("0"), gave("-0"), []string{" value"}},
		{"digits are not rounded", gave("9007199254740993"), gave("9007199254740992"), []string{" value"}},
		{"bytes are compared", gave(`{"$":"bytes 00"}`), gave(`{"$":"bytes 01"}`), []string{" value"}},
		{"a lone surrogate is not U+FFFD", gave(`"\ud800"`), gave(`"\ufffd"`), []string{" value"}},
		{"nor another surrogate", gave(`"\ud800"`), gave(`"\ud801"`), []string{" value"}},
		{"a second read is named", twice("2"), twice("3"), []string{"#2 value"}},
		{"a diagnostic counts", logging, gave("1"), []string{"(logged) length"}},
		{"a value where the reference throws", gave("1"), threw("E", "m"), []string{" accepts"}},
		{"an error where it does not", threw("E", "m"), gave("1"), []string{" rejects"}},
		{"an error's name", threw("E", "m"), threw("F", "m"), []string{"(error) error-name"}},
		{"an error's cause", withCause, threw("E", "m"), []string{"(cause) type"}},
		{"V8's text matches by class", threw("TypeError", "ours"), threw("TypeError", "headers is not iterable"), nil},
		{"the package's TypeError does not", threw("TypeError", "ours"), threw("TypeError", "Invalid base64 string."), []string{"(error) error-message"}},
		{
			"Node's text matches by class inside the package's",
			threw(wrapped, avro+"RangeError: ours, message: AA==, schema: s"),
			threw(wrapped, avro+`RangeError [ERR_OUT_OF_RANGE]: The value of "size" is bad, message: AA==, schema: s`), nil,
		},
		{
			"the class must be the same",
			threw(wrapped, avro+"TypeError: ours, message: AA=="), threw(wrapped, avro+"RangeError: Index out of range, message: AA=="), []string{"(error) error-message"},
		},
		{
			"and the package's text after it",
			threw(wrapped, avro+"RangeError: ours, message: AB=="), threw(wrapped, avro+"RangeError: Index out of range, message: AA=="), []string{"(error) error-message"},
		},
		{
			"protobufjs's RangeError matches to the letter",
			threw(wrapped, proto+"RangeError: index out of range: 1 + 1 > 1, message: AA==, messageType: M"),
			threw(wrapped, proto+"RangeError: index out of range: 1 + 4 > 1, message: AA==, messageType: {}"), []string{"(error) error-message"},
		},
		{
			"the dump of the type is a difference of its own",
			threw(wrapped, proto+"Error: e, message: AA==, messageType: M"), threw(wrapped, proto+"Error: e, message: AA==, messageType: {}"), []string{"(error) error-ending"},
		},
	} {
		var got []string
		for _, d := range diff.Compare(row.ours, row.theirs) {
			got = append(got, d.Path[len("records[0].value"):]+" "+string(d.Kind))
		}
		if changes := cmp.Diff(row.want, got); changes != "" {
			t.Errorf("%s (-want +got):\n%s", row.reason, changes)
		}
	}
}

func TestNothingGivenIsADifference(t *testing.T) {
	for kind, theirs := range map[diff.Kind]diff.Observation{diff.KindSteps: gave(), diff.KindDeath: {Death: diff.TimedOut}} {
		if found := diff.Compare(gave("1"), theirs); len(found) != 1 || found[0].Kind != kind {
			t.Errorf("got %v, want one difference of kind %s", found, kind)
		}
	}
}

func TestObservationsSurviveTheirEncoding(t *testing.T) {
	want := threw("E", "lone \xed\xa0\x80, pair 😀, \\ud800")
	want.Steps[0].Value = `{"\ud800":-0,"\udc00":12345678901234567890}`
	text, err := diff.Marshal(want)
	var got diff.Observation
	if err == nil {
		err = diff.Unmarshal(text, &got)
	}
	if changes := cmp.Diff(want, got); err != nil || changes != "" {
		t.Errorf("error %v; -want +got:\n%s", err, changes)
	}
}
