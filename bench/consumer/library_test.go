//go:build unix

package consumer

import (
	"context"
	"encoding/json"
	jsonv2 "encoding/json/v2"
	"testing"

	"github.com/aws/aws-lambda-go/events"
	twmb "github.com/twmb/avro"
)

// libraryAlone is the ceiling of the typed path: the library that fills the structs,
// on payloads that were taken out of the event beforehand.
func libraryAlone(tb testing.TB, format string, event []byte) reader {
	tb.Helper()
	var parsed struct {
		Records map[string][]struct {
			Key, Value []byte
			Headers    []map[string]events.JSONNumberBytes
		}
	}
	must(tb, json.Unmarshal(event, &parsed))
	var payloads [][]byte
	var envelopeSum int64
	for _, records := range parsed.Records {
		for _, r := range records {
			payloads, envelopeSum = append(payloads, r.Value), envelopeSum+int64(len(r.Key))+mapBytes(r.Headers)
		}
	}
	unmarshal := func(payload []byte, into any) error { return jsonv2.Unmarshal(payload, into) }
	if format == "avro" {
		schema := twmb.MustParse(orderSchema)
		unmarshal = func(payload []byte, into any) error {
			_, err := schema.Decode(payload, into)
			return err
		}
	}
	return func(context.Context, []byte) (int64, error) {
		sum := envelopeSum
		for _, payload := range payloads {
			n, err := payloadSum(format, unmarshal, payload)
			if err != nil {
				return 0, err
			}
			sum += n
		}
		return sum, nil
	}
}
