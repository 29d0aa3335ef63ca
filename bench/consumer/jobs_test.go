//go:build unix

package consumer

import (
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/kafkaparity/kafkaparity/impl/codec/avro"
	"github.com/kafkaparity/kafkaparity/impl/codec/json"
	"github.com/kafkaparity/kafkaparity/impl/codec/protobuf/protofile"
	"github.com/kafkaparity/kafkaparity/impl/consumer"
)

// A job is an event and how to read its values.
type job struct {
	name  string
	build func(testing.TB) (event []byte, spec string)
}

func orders(w workload) job {
	return job{w.String(), func(tb testing.TB) ([]byte, string) {
		tb.Helper()
		event, _ := w.build(tb)
		return event, orderSpec(tb, w.format)
	}}
}

func orderSpec(tb testing.TB, format string) string {
	tb.Helper()
	schemas, err := filepath.Abs("shop")
	must(tb, err)
	return map[string]string{"json": "json", "avro": "avro:" + schemas + "/order.avsc", "protobuf": "protobuf:" + schemas + "/order.proto:shop.Order"}[format]
}

const shapedRecords = 2000

func shapes(format string) []job {
	return []job{shaped("wide", format, 200, 1), shaped("deep", format, 3, 30)}
}

// shaped has records of depth levels, each with width small integers.
func shaped(name, format string, width, depth int) job {
	return job{format + "/" + name, func(tb testing.TB) ([]byte, string) {
		tb.Helper()
		var schema, payload string
		for level := range depth {
			schema, payload = wrap(format, level, width, schema, payload)
		}
		spec, file := format, filepath.Join(tb.TempDir(), "schema")
		switch format {
		case "avro":
			spec += ":" + file
		case "protobuf":
			spec, schema = fmt.Sprintf("%s:%s:L%d", format, file, depth-1), `syntax = "proto3";`+schema
		}
		must(tb, os.WriteFile(file, []byte(schema), 0o600))
		records := make([]string, shapedRecords)
		for i := range records {
			records[i] = fmt.Sprintf(`{"topic":"t","partition":0,"offset":%d,"key":"aw==","value":%q,"headers":[],"valueSchemaMetadata":{}}`, i, base64.StdEncoding.EncodeToString([]byte(payload)))
		}
		return []byte(`{"records":{"t-0":[` + strings.Join(records, ",") + `]}}`), spec
	}}
}

// wrap puts a level around a schema and its payload.
func wrap(format string, level, width int, innerSchema, inner string) (schema, payload string) {
	var fields []string
	var encoded []byte
	for i := range width {
		switch n := 1 + i%60; format {
		case "json":
			fields = append(fields, fmt.Sprintf(`"field%d":%d`, i, n))
		case "avro":
			fields, encoded = append(fields, fmt.Sprintf(`{"name":"field%d","type":"int"}`, i)), append(encoded, byte(2*n))
		default:
			fields = append(fields, fmt.Sprintf("int32 field%d = %d;", i, i+1))
			encoded = append(protowire.AppendTag(encoded, protowire.Number(i+1), protowire.VarintType), byte(n))
		}
	}
	switch format {
	case "json":
		if level > 0 {
			fields = append(fields, `"inner":`+inner)
		}
		return "", "{" + strings.Join(fields, ",") + "}"
	case "avro":
		if level > 0 {
			fields = append(fields, `{"name":"inner","type":`+innerSchema+"}")
		}
		return fmt.Sprintf(`{"type":"record","name":"L%d","fields":[%s]}`, level, strings.Join(fields, ",")), string(encoded) + inner
	}
	if level > 0 {
		fields = append(fields, fmt.Sprintf("L%d inner = %d;", level-1, width+1))
		encoded = protowire.AppendString(protowire.AppendTag(encoded, protowire.Number(width+1), protowire.BytesType), inner)
	}
	return fmt.Sprintf("%s\nmessage L%d { %s }", innerSchema, level, strings.Join(fields, " ")), string(encoded)
}

func codecOf(tb testing.TB, spec string) consumer.Codec {
	tb.Helper()
	switch parts := strings.Split(spec, ":"); parts[0] {
	case "avro":
		schema, err := os.ReadFile(parts[1])
		must(tb, err)
		return avro.New(string(schema))
	case "protobuf":
		file, err := protofile.Load(parts[1])
		must(tb, err)
		codec, err := file.Codec(parts[2])
		must(tb, err)
		return codec
	}
	return json.New()
}
