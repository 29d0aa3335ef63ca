package diff

import (
	"bytes"
	"encoding/json/jsontext"
	"encoding/json/v2"
)

// lossless lets escaped lone surrogates through in both directions, in names too,
// where the library would take any two of them for the same name.
var lossless = json.JoinOptions(
	jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true), jsontext.PreserveRawStrings(true), json.Deterministic(true))

// Marshal encodes a case, an observation or a report, or what holds them, on one line.
func Marshal(v any) ([]byte, error) { return json.Marshal(v, lossless) }

// MarshalLine adds what [Marshal] gives to out, and ends the line.
func MarshalLine(out *bytes.Buffer, v any) error {
	if err := json.MarshalWrite(out, v, lossless); err != nil {
		return err
	}
	return out.WriteByte('\n')
}

// MarshalIndent is [Marshal] for files that people read.
func MarshalIndent(v any) ([]byte, error) {
	text, err := json.Marshal(v, lossless, jsontext.WithIndent("  "))
	return append(text, '\n'), err
}

// Unmarshal undoes [Marshal]. An unknown member is an error, so that a misspelt
// one does not quietly change what is tested.
func Unmarshal(text []byte, v any) error {
	return json.Unmarshal(text, v, lossless, json.RejectUnknownMembers(true))
}

// mustMarshal is for values made of strings and numbers, which always encode.
func mustMarshal(v any) []byte {
	text, err := Marshal(v)
	if err != nil {
		panic(err)
	}
	return text
}
