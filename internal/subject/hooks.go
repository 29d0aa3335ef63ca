package subject

import (
	"context"
	"errors"
	"fmt"

	"github.com/kafkaparity/kafkaparity/impl/codec/protobuf"
	"github.com/kafkaparity/kafkaparity/impl/consumer"
	"github.com/kafkaparity/kafkaparity/impl/value"
)

// The hooks that a case can name. reference/script/observe.js has their twins.

var errRefused = errors.New("refused")

func (s *session) parser(name string) (consumer.Parser, error) {
	var parse func(value.Value) (value.Value, error)
	switch name {
	case "":
		return nil, nil
	case "count":
		parse = func(v value.Value) (value.Value, error) {
			s.parses++
			return value.Array(value.Int(s.parses), v), nil
		}
	case "erase":
		parse = func(value.Value) (value.Value, error) { return value.Undefined(), nil }
	case "lookup":
		parse = func(v value.Value) (value.Value, error) { return value.Bool(!v.Get("constructor").IsUndefined()), nil }
	case "reject":
		parse = func(v value.Value) (value.Value, error) {
			return v, consumer.Issues{{Message: "too small", Path: []value.Value{value.String("items"), value.Int(0)}}, {Message: "required"}}
		}
	case "reject-silently":
		parse = func(v value.Value) (value.Value, error) { return v, consumer.Issues{} }
	case "throw":
		parse = func(v value.Value) (value.Value, error) { return v, errRefused }
	default:
		return nil, fmt.Errorf("there is no parser hook %q", name)
	}
	return func(_ context.Context, v value.Value) (value.Value, error) { return parse(v) }, nil
}

func (s *session) decoder(name string) (protobuf.DecodeFunc, error) {
	const firstFieldTag = 0x08
	if name != "accept" && name != "picky" && name != "throw" && name != "reenter" {
		return nil, fmt.Errorf("there is no decoder hook %q", name)
	}
	inside := false
	return func(buf []byte, pos, length int) (value.Value, error) {
		s.calls = append(s.calls, value.Array(value.Bytes(buf), value.Int(int64(pos)), value.Int(int64(length))))
		if name == "throw" || name != "accept" && (pos < 0 || length == 0 || buf[pos] != firstFieldTag) {
			return value.Undefined(), errRefused
		}
		if name == "reenter" && !inside {
			inside = true
			defer func() { inside = false }()
			inner, err := s.reenter()
			return value.Array(value.Int(int64(pos)), inner), err
		}
		return value.Int(int64(pos)), nil
	}, nil
}
