package gen

import (
	"fmt"

	"github.com/kafkaparity/kafkaparity/diff"
)

// tellingMaps returns maps whose every key means something to JavaScript. A key
// that sets the prototype has a say on later ones, which differs with what the map holds.
func tellingMaps(s *Source, suite diff.Suite) *diff.Case {
	const count = 48
	field := diff.Field{Type: string(suite)}
	if suite == diff.Protobuf {
		field.Message, field.Schema = "M", fmt.Sprintf(`syntax = "proto3"; message M { map<string, %s> m = 1; }`, pick(s, "bytes", "bytes", "M", pick(s, protoScalars[:len(protoScalars)-1]...)))
	} else {
		field.Schema = pick(s, `"bytes"`, `"bytes"`, `"null"`, `["null","bytes"]`, `{"type":"array","items":"int"}`)
		for range pick(s, 1, 1, 2, 3) {
			field.Schema = `{"type":"map","values":` + field.Schema + "}"
		}
	}
	s.alwaysTelling = true
	defer func() { s.alwaysTelling = false }()
	return Records(s, field, count, Limits)
}
