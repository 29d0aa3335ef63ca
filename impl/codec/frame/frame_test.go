package frame_test

import (
	"bytes"
	"compress/zlib"
	"errors"
	"testing"

	"github.com/kafkaparity/kafkaparity/impl/codec/frame"
	"github.com/kafkaparity/kafkaparity/impl/limit"
)

func TestGlueInflatesUpToItsLimit(t *testing.T) {
	body := bytes.Repeat([]byte("compressible "), 10_000)
	payload := bytes.NewBuffer(append([]byte{3, 5}, make([]byte, 16)...))
	w := zlib.NewWriter(payload)
	if _, err := w.Write(body); err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	if got, err := frame.Glue.Strip(payload.Bytes(), limit.Limits{InflatedBytes: len(body)}); err != nil || !bytes.Equal(got, body) {
		t.Errorf("at the limit: %d bytes, %v", len(got), err)
	}
	_, err := frame.Glue.Strip(payload.Bytes(), limit.Limits{InflatedBytes: len(body) - 1})
	if over, ok := errors.AsType[*limit.Error](err); !ok || over.Limit != limit.InflatedBytes {
		t.Errorf("past the limit: %v", err)
	}
	if _, err := frame.Glue.Strip(payload.Bytes()[:payload.Len()-1], limit.Limits{}); err == nil {
		t.Error("a cut stream was taken for a shorter payload")
	}
}
