package subject

import (
	"context"
	"fmt"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/impl/codec/avro"
	"github.com/kafkaparity/kafkaparity/impl/codec/json"
	"github.com/kafkaparity/kafkaparity/impl/codec/protobuf"
	"github.com/kafkaparity/kafkaparity/impl/consumer"
	"github.com/kafkaparity/kafkaparity/impl/quirk"
	"github.com/kafkaparity/kafkaparity/impl/value"
)

func (s *session) config(quirks quirk.Set) (config consumer.Config, err error) {
	config = consumer.Config{Quirks: quirks, Limits: s.c.Limits, OnDiagnostic: func(_ context.Context, d consumer.Diagnostic) {
		s.logged = append(s.logged, value.Record(
			value.Member{Name: "message", Value: value.String(d.Message)},
			value.Member{Name: "error", Value: value.String(consumer.ErrorName(d.Cause))}))
	}}
	if config.Key, err = s.field(s.c.Key); err == nil {
		config.Value, err = s.field(s.c.Value)
	}
	return config, err
}

func (s *session) field(f diff.Field) (field consumer.Field, err error) {
	field.Parser = s.parser(f.Parser)
	ownGuess := protobuf.WithIndexGuess(&s.guess)
	if f.Decoder == "" {
		field.Codec, err = Codec(f, ownGuess)
		return field, err
	}
	decode, err := s.decoder(f.Decoder)
	field.Codec = protobuf.NewFunc(decode, ownGuess)
	return field, err
}

// Codec returns the codec that f describes: nil for text.
func Codec(f diff.Field, options ...protobuf.Option) (consumer.Codec, error) {
	switch f.Type {
	case "":
		return nil, nil
	case "json":
		return json.New(), nil
	case "avro":
		return avro.New(f.Schema, avro.WithFraming(f.Framing)), nil
	case "protobuf":
		if f.Schema == "" {
			return protobuf.New(nil), nil
		}
		file, err := f.Proto()
		if err != nil {
			return nil, err
		}
		if f.Defaults {
			options = append(options, protobuf.WithDefaults())
		}
		return file.Codec(f.Message, options...)
	}
	return nil, fmt.Errorf("there is no codec for the type %q", f.Type)
}
