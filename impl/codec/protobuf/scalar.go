package protobuf

import (
	"encoding/base64"
	"math"
	"strconv"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/kafkaparity/kafkaparity/impl/internal/js"
	"github.com/kafkaparity/kafkaparity/impl/internal/utf"
	"github.com/kafkaparity/kafkaparity/impl/value"
)

// scalar gives a value from the wire as protobufjs's toJSON does.
func (f *field) scalar(bits uint64, buf []byte) value.Value {
	switch f.kind {
	case protoreflect.StringKind:
		return value.String(utf.Adopt(span(buf, bits)))
	case protoreflect.BytesKind:
		return bytesValue(span(buf, bits))
	case protoreflect.BoolKind:
		return value.Bool(bits != 0)
	case protoreflect.Int32Kind, protoreflect.Sfixed32Kind:
		return value.Int(int64(int32(bits)))
	case protoreflect.Uint32Kind, protoreflect.Fixed32Kind:
		return value.Int(int64(uint32(bits)))
	case protoreflect.Sint32Kind:
		return value.Int(unzigzag(uint64(uint32(bits))))
	case protoreflect.Int64Kind, protoreflect.Sfixed64Kind:
		return signedValue(int64(bits))
	case protoreflect.Sint64Kind:
		return signedValue(unzigzag(bits))
	case protoreflect.Uint64Kind, protoreflect.Fixed64Kind:
		return value.String(strconv.FormatUint(bits, 10))
	case protoreflect.FloatKind:
		return floatValue(float64(math.Float32frombits(uint32(bits))))
	case protoreflect.DoubleKind:
		return floatValue(math.Float64frombits(bits))
	default:
		if name, known := f.enum[int32(bits)]; known {
			return name
		}
		return value.Int(int64(int32(bits)))
	}
}

func span(buf []byte, bits uint64) []byte { return buf[bits>>32 : uint32(bits)] }

func unzigzag(bits uint64) int64 { return int64(bits>>1) ^ -int64(bits&1) }

func signedValue(n int64) value.Value { return value.String(strconv.FormatInt(n, 10)) }

func bytesValue(b []byte) value.Value { return value.String(base64.StdEncoding.EncodeToString(b)) }

func floatValue(f float64) value.Value {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return value.String(value.Float(f).String())
	}
	return value.Float(f)
}

func (f *field) isLong() bool {
	switch f.kind {
	case protoreflect.Int64Kind, protoreflect.Sint64Kind, protoreflect.Sfixed64Kind, protoreflect.Uint64Kind, protoreflect.Fixed64Kind:
		return true
	default:
		return false
	}
}

// longHash is a 64-bit value's bytes as Latin-1 characters, lowest first.
func (f *field) longHash(bits uint64) string {
	if f.kind == protoreflect.Sint64Kind {
		bits = uint64(unzigzag(bits))
	}
	var hash [8]rune
	for i := range hash {
		hash[i] = rune(byte(bits >> (8 * i)))
	}
	return string(hash[:])
}

// defaults returns a field's default, and what protobuf-default-misread makes of it.
func (f *field) defaults(fd protoreflect.FieldDescriptor) (right, misread value.Value) {
	switch given := fd.Default().Interface().(type) {
	case bool:
		right = value.Bool(given)
	case string:
		right = value.String(utf.Repair(given))
	case int32:
		right = value.Int(int64(given))
	case uint32:
		right = value.Int(int64(given))
	case protoreflect.EnumNumber:
		right = f.scalar(uint64(given), nil)
	case float32:
		// As it was written: 0.1, not the float nearest to it.
		written, _ := strconv.ParseFloat(strconv.FormatFloat(float64(given), 'g', -1, 32), 64)
		right = floatValue(written)
	case float64:
		right = floatValue(given)
	case int64:
		return signedValue(given), roundedSigned(float64(given))
	case uint64:
		right = f.scalar(given, nil)
		if rounded := float64(given); f.kind == protoreflect.Fixed64Kind {
			return right, roundedSigned(rounded)
		} else if rounded < 1<<64 {
			return right, f.scalar(uint64(rounded), nil)
		}
		return right, f.scalar(math.MaxUint64, nil)
	case []byte:
		if decoded, looksEncoded := js.PaddedBase64(string(given), nil); looksEncoded {
			return bytesValue(given), bytesValue(decoded)
		}
		right = bytesValue(given)
	}
	return right, right
}

func roundedSigned(f float64) value.Value {
	if f >= 1<<63 {
		return signedValue(math.MaxInt64)
	}
	return signedValue(int64(f))
}
