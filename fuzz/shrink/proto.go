package shrink

import (
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/kafkaparity/kafkaparity/diff"
)

var (
	protoStatement = regexp.MustCompile(`[^;{}]*[;{}]\s*`)
	protoExtras    = regexp.MustCompile(` \[[^\]]*]|repeated |optional `)
	protoOneof     = regexp.MustCompile(`oneof \w+ \{\s*([^{}]*)\}\s*`)
	protoSyntax    = regexp.MustCompile(`^syntax[^;]*;\s*`)
	protoBareField = regexp.MustCompile(`^[\w.]+ \w+ = \d`)
	protoName      = regexp.MustCompile(`\b(\w\w+) = -?\d`)
)

// simplerProtoFile yields a file without some statements, blocks, labels or options, or with a shorter name.
func simplerProtoFile(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		statements := protoStatement.FindAllString(text, -1)
		for from := range statements {
			to, depth := from, 0
			for to < len(statements) && (to == from || depth > 0) {
				depth += strings.Count(statements[to], "{") - strings.Count(statements[to], "}")
				to++
			}
			if depth == 0 && !strings.HasPrefix(statements[from], "syntax") && !yield(strings.Join(without(statements, from, to), "")) {
				return
			}
		}
		for _, extra := range slices.Backward(protoExtras.FindAllStringIndex(text, -1)) {
			if !yield(text[:extra[0]] + text[extra[1]:]) {
				return
			}
		}
		for _, m := range protoOneof.FindAllStringSubmatchIndex(text, -1) {
			if !yield(text[:m[0]] + text[m[2]:m[3]] + text[m[1]:]) {
				return
			}
		}
		if plain := plainProto2(text); len(plain) <= len(text) && !yield(plain) {
			return
		}
		for i, m := range protoName.FindAllStringSubmatchIndex(text, 'z'-'a') {
			if !yield(text[:m[2]] + string(rune('a'+i)) + text[m[3]:]) {
				return
			}
		}
	}
}

// plainProto2 rewrites a file with no syntax line, no oneof and every single field optional.
func plainProto2(text string) string {
	text = protoOneof.ReplaceAllString(protoSyntax.ReplaceAllString(text, ""), "$1")
	statements := protoStatement.FindAllString(strings.ReplaceAll(text, "required ", ""), -1)
	for i, statement := range statements {
		statements[i] = protoBareField.ReplaceAllString(statement, "optional $0")
	}
	return strings.Join(statements, "")
}

// firstFieldNumber gives the number 1, in the payload and the schema, to a payload's only field.
func firstFieldNumber(c *diff.Case) iter.Seq[*diff.Case] {
	return func(yield func(*diff.Case) bool) {
		for _, s := range slots(c) {
			fields := splitFields(s.payload)
			if s.field().Type != "protobuf" || len(fields) != 1 || fields[0].number <= 1 {
				continue
			}
			only := fields[0]
			candidate := s.with(append(protowire.AppendTag(nil, 1, only.wire), only.whole[len(only.tag):]...))
			candidate.Field(s.read).Schema = strings.Replace(s.field().Schema, fmt.Sprintf("= %d;", only.number), "= 1;", 1)
			if !yield(candidate) {
				return
			}
		}
	}
}
