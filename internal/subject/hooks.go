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

func (s *session) parser(name string) consumer.Parser {
	if name == "" {
		return nil
	}
	return func(_ context.Context, v value.Value) (value.Value, error) {
		switch name {
		case "count":
			s.parses++
			return value.Array(value.Int(s.parses), v), nil
		case "erase":
			return value.Undefined(), nil
		case "lookup":
			return value.Bool(!v.Get("constructor").IsUndefined()), nil
		case "reject":
			return v, consumer.Issues{{Message: "too small", Path: []value.Value{value.String("items"), value.Int(0)}}, {Message: "required"}}
		case "reject-silently":
			return v, consumer.Issues{}
		case "throw":
			return v, errRefused
		}
		return v, fmt.Errorf("there is no parser hook %q", name)
	}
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
