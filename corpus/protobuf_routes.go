package corpus

import (
	"strings"

	"github.com/kafkaparity/kafkaparity/diff"
)

func withID(payload, id string) string {
	return members(valueOf(payload), `"valueSchemaMetadata":{"dataFormat":"PROTOBUF","schemaId":"`+id+`"}`)
}

func decoderField(hook string) diff.Field { return diff.Field{Type: "protobuf", Decoder: hook} }

const indexLists = `
	none
	first              00
	second             02 02
	first-in-full      02 00
	nested             04 02 00
	nested-deep        06 02 04 06
	large-index        02 80 01
	overlong-count     82 00 02
	unsigned           01 01
	unsigned-two       02 01 00
	negative-index     02 01
	count-too-high     7e 00
	count-cut          80
	count-of-ten       fe ff ff ff ff ff ff ff ff 01
	back-by-three      05
	back-by-seven      0d
	back-by-twelve     17
	back-by-sixty-four 7f
	back-by-a-million  ff 88 7a
	count-past-32-bits 82 80 80 80 10 02
`

var protobufRouteTables = []Table{
	{diff.Protobuf, "metadata", "Each JSON type as the schema metadata and as its schemaId, and ids on both sides of ten characters.", func(r *rows) {
		for _, field := range []diff.Field{userProto, decoderField("accept")} {
			prefix := strings.TrimPrefix(field.Decoder+".", ".")
			add := func(name, metadata string) {
				r.value(prefix+name, field, members(valueOf("\x02\x02\x08\x07"), member("valueSchemaMetadata", metadata)),
					members(valueOf("\x08\x07"), member("valueSchemaMetadata", metadata)))
			}
			for name, odd := range lines(oddValues) {
				add("metadata-"+name, odd)
				add("id-"+name, "{"+member("schemaId", odd)+"}")
			}
			for id := range strings.FieldsSeq(`"1234567890" "12345678901" "éééééééééé" "😀😀😀😀😀" "😀😀😀😀😀1" 12345678901234 [1,2,3,4,5,6,7,8,9,10] [1,2,3,4,5,6,7,8,9,10,11]
				{"length":10} {"length":10.5} {"length":[11]} {"length":"0xb"} {"length":null} "` + glueID + `"`) {
				add("id="+id, `{"schemaId":`+id+`}`)
			}
		}
		r.add("key-without-value", diff.Case{
			Event: event(`"key":"AAgH","keySchemaMetadata":{"schemaId":"1"},"value":"CAc="`), Key: userProto, Value: userProto, Reads: []diff.Read{diff.ReadKey, diff.ReadValue},
		})
	}},
	{diff.Protobuf, "indexes", "Confluent's message indexes and Glue's index, well-formed or not, before each of several messages.", func(r *rows) {
		for list, indexes := range lines(indexLists) {
			for name, body := range lines("empty\n id 08 07\n both 08 07 12 02 61 62\n name 12 08 61 62 63 64 65 66 67 68\n cut 08") {
				payload := unhex(indexes + body)
				r.value("confluent."+list+"."+name, userProto, withID(payload, "1"))
				r.value("glue."+list+"."+name, userProto, withID(payload, glueID))
			}
			for hook := range strings.FieldsSeq("accept picky throw") {
				r.value("confluent."+list+"."+hook, decoderField(hook), withID(unhex(indexes+"08 07"), "1"))
			}
		}
	}},
	{diff.Protobuf, "index-state", "Sequences of records, in which one read changes how the reference takes the next one's indexes.", func(r *rows) {
		const steps = "zigzag 02 02 08 07\n plain 01 01 08 07\n either 02 02 08 08 08 07\n neither 02 02 17"
		for first, a := range lines(steps) {
			for second, b := range lines(steps) {
				for third, c := range lines(steps) {
					name, records := first+"-"+second+"-"+third, []string{withID(unhex(a), "1"), withID(unhex(b), "1"), withID(unhex(c), "1")}
					r.value(name, userProto, records...)
					r.value(name+".picky", decoderField("picky"), records...)
				}
				both := members(member("key", encoded(unhex(a))), `"keySchemaMetadata":{"schemaId":"2"}`, withID(unhex(b), "1"))
				r.add("key-"+first+".value-"+second, diff.Case{
					Event: event(both), Key: decoderField("picky"), Value: userProto, Reads: []diff.Read{diff.ReadValue, diff.ReadKey, diff.ReadValue},
				})
			}
		}
	}},
	{diff.Protobuf, "re-entry", "A decode function that reads another record while it runs, and so moves the shared state.", func(r *rows) {
		for name, inner := range lines("unchanged 00 08 07\n swapped 02 02 08 07") {
			r.value(name, decoderField("reenter"), withID("\x00\x08\x07", "1"), withID(unhex("02 02 08 08 08 07"), "1"), withID(unhex(inner), "1"))
		}
		r.value("inner-read-fails", decoderField("reenter"), bare("\x08\x07"), `"value":7`)
	}},
	{diff.Protobuf, "frames", "Whole and broken frames that Lambda left on, with no metadata, with metadata that has no id, and with an id.", func(r *rows) {
		for list, indexes := range lines("first 00\n second 02 02\n glue-index 01") {
			for name, payload := range frames(unhex(indexes + "08 07")) {
				name = list + "." + name
				r.value(name, userProto, valueOf(payload), bare(payload), withID(payload, "1"))
				r.value(name+".accept", decoderField("accept"), bare(payload))
			}
		}
	}},
}
