package gen

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kafkaparity/kafkaparity/diff"
)

var (
	protoKeyTypes = strings.Fields("string string string int32 int64 uint32 uint64 sint32 sint64 fixed32 fixed64 sfixed32 sfixed64 bool")
	protoScalars  = append(protoKeyTypes[1:len(protoKeyTypes):len(protoKeyTypes)], "bytes", "float", "double", "E")
	wellKnown     = [][2]string{{"any", "Any"}, {"any", "Any"}, {"any", "Any"}, {"timestamp", "Timestamp"}, {"struct", "Value"}, {"wrappers", "UInt64Value"}, {"empty", "Empty"}}
)

// A protoAuthor writes a valid .proto file.
type protoAuthor struct {
	*Source
	out      strings.Builder
	syntax   string
	messages []string
	serial   int // keeps names apart
	// In a lopsided file, most fields are of one sort and many numbers are unusual.
	lopsided bool
}

// protoSchema returns a field that reads the message M of a new file.
func (s *Source) protoSchema() diff.Field {
	a := protoAuthor{Source: s, syntax: pick(s, "proto3", "proto3", "proto3", "proto2", "proto2", "proto2", "2023"), lopsided: s.OneIn(4)}
	field := diff.Field{Type: "protobuf", Message: "M", Defaults: s.OneIn(10)}
	if a.syntax == "2023" {
		a.line(`edition = "2023";`)
	} else {
		a.line(`syntax = %q;`, a.syntax)
	}
	if s.OneIn(3) {
		field.Message = "p.q.M"
		a.line("package p.q;")
	}
	own := []string{"M", "N", "O"}[:pick(s, 1, 1, 2, 2, 3)]
	a.messages = slices.Clone(own)
	if s.OneIn(6) {
		known := pick(s, wellKnown...)
		a.line(`import "google/protobuf/%s.proto";`, known[0])
		a.messages = append(a.messages, "google.protobuf."+known[1], "google.protobuf."+known[1], "google.protobuf."+known[1])
	}
	extended := a.syntax == "proto2" && s.OneIn(5)
	for i, name := range own {
		a.line("message %s {", name)
		size := s.Intn(4)
		if i == 0 {
			size = pick(s, 1, 2, 3, 4, 6, 9, 1+s.size(40))
		}
		a.fields(size)
		if i == 0 && extended {
			a.line("extensions 19 to 20;")
		}
		a.line("}")
	}
	if extended {
		a.line("extend M { %s %s %s = 19; }", pick(s, "optional", "repeated"), a.fieldType(), a.name())
	}
	// A name of google.protobuf's can be the file's too.
	if s.OneIn(6) || len(a.messages) > len(own) && s.OneIn(2) {
		a.line("service %s { rpc Call(M) returns (M); }", pick(s, "S", "Any"))
	}
	a.enum()
	field.Schema = a.out.String()
	return field
}

func (a *protoAuthor) line(format string, args ...any) { fmt.Fprintf(&a.out, format+"\n", args...) }

func (a *protoAuthor) enum() {
	a.line("enum E {")
	if a.OneIn(4) {
		a.line("option allow_alias = true; ZERO = 0; NOUGHT = 0;")
	} else {
		a.line("ZERO = 0;")
	}
	for i, n := range []int{1, -1, 2, 128, 1<<31 - 1, -1 << 31} {
		if i == 0 || a.OneIn(2) {
			a.line("V%d = %d;", i, n)
		}
	}
	a.line("}")
}

func (a *protoAuthor) name() string {
	a.serial++
	form := "f%d"
	if a.OneIn(3) {
		form = pick(a.Source, "user_id%d", "_a%d", "a_z%d", "a_a%d_", "a__b%d", "a_%d", "a_B%d", "Ab_c%d", "__x%d", "a%d_b_c")
	}
	return fmt.Sprintf(form, a.serial)
}

func (a *protoAuthor) fieldType() string {
	if a.OneIn(4) {
		return pick(a.Source, a.messages...)
	}
	return pick(a.Source, protoScalars...)
}

func (a *protoAuthor) fields(size int) {
	var used []int
	number := func() int {
		n := len(used) + 1
		if a.OneIn(5) || a.lopsided && a.OneIn(2) {
			n = pick(a.Source, a.between(1, 18), 1<<pick(a.Source, 4, 5, 8, 11, 18, 25, 28, 29)+int(a.nudge()), a.size(70_000))
		}
		for n < 1 || n >= 1<<29 || n == 19 || n == 20 || n >= 19000 && n <= 19999 || slices.Contains(used, n) {
			n = n%(1<<29-1) + 1
			if n >= 19000 && n <= 19999 || n < 1 {
				n = 20000
			}
		}
		used = append(used, n)
		return n
	}
	favourite := a.between(6, 9)
	for range size {
		choice := a.Intn(12)
		if a.lopsided && !a.OneIn(4) {
			choice = favourite
		}
		switch {
		case choice == 5 || choice == 6:
			a.line("map<%s, %s> %s = %d;", pick(a.Source, protoKeyTypes...), a.fieldType(), a.name(), number())
		case choice == 7:
			a.line("oneof %s {", a.name())
			for range a.between(1, 3) {
				a.line("%s %s = %d;", a.fieldType(), a.name(), number())
			}
			a.line("}")
		case choice == 8 && a.syntax == "proto2":
			a.serial++
			a.line("%s group %s%d = %d {", pick(a.Source, "optional", "repeated"), pick(a.Source, "G", "My_group"), a.serial, number())
			for range a.Intn(3) {
				a.plainField(number())
			}
			a.line("}")
		default:
			a.plainField(number())
		}
	}
}

func (a *protoAuthor) plainField(number int) {
	kind, label, option := a.fieldType(), "", ""
	isMessage := slices.Contains(a.messages, kind)
	switch choice := a.Intn(8); {
	case choice >= 5:
		label = "repeated "
		if a.syntax != "2023" && !isMessage && kind != "string" && kind != "bytes" && a.OneIn(3) {
			option = "packed = " + pick(a.Source, "true", "false")
		}
	case a.syntax == "proto2" && choice == 4 && !isMessage:
		label = "required "
	case a.syntax == "2023" && choice == 4 && !isMessage:
		option = "features.field_presence = LEGACY_REQUIRED"
	case a.syntax == "proto2" || a.syntax == "proto3" && choice == 4:
		label = "optional "
		if a.syntax == "proto2" && !isMessage && a.OneIn(2) {
			option = "default = " + a.declaredDefault(kind)
		}
	}
	if a.syntax == "2023" && isMessage && a.OneIn(2) {
		option = "features.message_encoding = DELIMITED"
	}
	if option != "" {
		option = " [" + option + "]"
	}
	a.line("%s%s %s = %d%s;", label, kind, a.name(), number, option)
}

// protoDefaults returns a field that reads the declared defaults of a message that has little else.
func (s *Source) protoDefaults() diff.Field {
	a := protoAuthor{Source: s}
	var fields []string
	for i, kind := range strings.Fields("bool string bytes float double int32 uint32 sint32" + strings.Repeat(" int64 uint64 sint64 fixed64 sfixed64", 3)) {
		fields = append(fields, fmt.Sprintf("optional %s f%d = %[2]d [default = %s];\n", kind, i+1, a.declaredDefault(kind)))
	}
	return diff.Field{Type: "protobuf", Message: "M", Defaults: true, Schema: "syntax = \"proto2\";\nmessage M {\n" + strings.Join(fields, "") + "}\n"}
}

func (a *protoAuthor) declaredDefault(kind string) string {
	switch kind {
	case "bool":
		return pick(a.Source, "true", "false")
	case "string", "bytes":
		return pick(a.Source, `""`, `"abcd"`, `"ab=="`, `"abc"`, `"é!"`, `"a\n"`)
	case "float", "double":
		return pick(a.Source, "0.1", "-1.5", "1e-7", "1e21", "inf", "-inf", "nan", "16777216")
	case "E":
		return "V0"
	}
	width, _ := strconv.Atoi(kind[len(kind)-2:])
	if kind[0] == 'u' || kind[0] == 'f' {
		return strconv.FormatUint(a.magnitude(width), 10)
	}
	return strconv.FormatInt(a.integer(width), 10)
}
