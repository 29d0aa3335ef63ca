// Package frame removes what a schema registry's serializer puts before a
// payload: Confluent's and AWS Glue's headers, and their Protobuf indexes.
//
// Lambda strips the header itself when the event source mapping has a registry
// in SOURCE mode. Otherwise the header arrives with the payload.
package frame

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/kafkaparity/kafkaparity/impl/consumer"
	"github.com/kafkaparity/kafkaparity/impl/limit"
	"github.com/kafkaparity/kafkaparity/impl/quirk"
)

// A Format is a registry's framing.
type Format string

// The formats.
const (
	None      Format = ""
	Confluent Format = "confluent"
	Glue      Format = "glue"
)

const (
	confluentMagic  = 0
	confluentHeader = 1 + 4 // magic, schema id
	glueMagic       = 3
	glueHeader      = 2 + 16 // magic, compression, schema version UUID
	gluePlain       = 0
	glueZlib        = 5
)

// ParseFormat reads "confluent", "glue" or "none", in any letter case.
func ParseFormat(name string) (Format, error) {
	switch f := Format(strings.ToLower(strings.TrimSpace(name))); f {
	case None, Confluent, Glue:
		return f, nil
	case "none":
		return None, nil
	}
	return None, fmt.Errorf("unknown framing %q: want confluent or glue", name)
}

// Detect returns the format whose whole header payload begins with. That is
// proof of a frame for JSON and Protobuf, which never begin with either magic
// byte, but not for Avro, which can begin with anything.
func Detect(payload []byte) Format {
	switch {
	case len(payload) >= confluentHeader && payload[0] == confluentMagic:
		return Confluent
	case len(payload) >= glueHeader && payload[0] == glueMagic && (payload[1] == gluePlain || payload[1] == glueZlib):
		return Glue
	}
	return None
}

// On returns the frame to strip from a payload that was produced with f: none,
// if Lambda has done so.
func (f Format) On(payload consumer.Payload) Format {
	// registry-frame-kept: the reference knows nothing of frames.
	if f == None || payload.HasSchemaID() || payload.Quirks().Has(quirk.RegistryFrameKept) {
		return None
	}
	return f
}

// Strip returns what follows the header, inflated if Glue compressed it.
func (f Format) Strip(payload []byte, limits limit.Limits) ([]byte, error) {
	switch {
	case f == None:
		return payload, nil
	case Detect(payload) != f:
		return nil, fmt.Errorf("the framing is set to %s, but the payload does not begin with that header", f)
	case f == Confluent:
		return payload[confluentHeader:], nil
	case payload[1] == gluePlain:
		return payload[glueHeader:], nil
	}
	body, err := inflate(payload[glueHeader:], limits.OrDefaults().InflatedBytes)
	if err != nil {
		return nil, fmt.Errorf("inflating a Glue frame: %w", err)
	}
	return body, nil
}

// SchemaID returns the id in the header that payload begins with, as Lambda
// would write it in the schema metadata. With no such header it is empty.
func (f Format) SchemaID(payload []byte) string {
	switch {
	case f == None || Detect(payload) != f:
		return ""
	case f == Confluent:
		return strconv.FormatUint(uint64(binary.BigEndian.Uint32(payload[1:])), 10)
	}
	digits := hex.EncodeToString(payload[2:glueHeader])
	return digits[:8] + "-" + digits[8:12] + "-" + digits[12:16] + "-" + digits[16:20] + "-" + digits[20:]
}

func inflate(compressed []byte, maxBytes int) ([]byte, error) {
	source := bytes.NewReader(compressed)
	stream, err := zlib.NewReader(source)
	if err != nil {
		return nil, err
	}
	body, err := io.ReadAll(io.LimitReader(stream, int64(maxBytes)+1))
	switch {
	case err != nil:
		return nil, err
	case len(body) > maxBytes:
		return nil, &limit.Error{Limit: limit.InflatedBytes, Max: maxBytes}
	case source.Len() > 0:
		return nil, errors.New("trailing data after the zlib stream")
	}
	return body, nil
}

// IndexLength returns how many bytes of a Protobuf body name its message type.
// The indexes are not checked against the caller's type, whose file may order
// its messages differently.
func (f Format) IndexLength(body []byte) (int, error) {
	switch f {
	case Confluent:
		return confluentIndexLength(body)
	case Glue:
		if _, n := binary.Uvarint(body); n > 0 {
			return n, nil
		}
		return 0, errors.New("truncated or oversized Glue message index")
	default:
		return 0, nil
	}
}

// confluentIndexLength passes a zigzag count and that many zigzag indexes.
func confluentIndexLength(body []byte) (int, error) {
	length := 0
	for read, count := int64(0), int64(0); read <= count; read++ {
		number, n := binary.Varint(body[length:])
		if n <= 0 {
			return 0, errors.New("truncated or oversized Confluent message indexes")
		}
		if number < 0 {
			return 0, errors.New("negative count or index in the Confluent message indexes: an old producer may have written them without zigzag")
		}
		if length += n; read == 0 {
			count = number
		}
	}
	return length, nil
}
