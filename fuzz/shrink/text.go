package shrink

import (
	"encoding/base64"
	"encoding/json"
	"iter"
	"regexp"
	"strings"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz/shape"
)

func simplerEvent(c *diff.Case) iter.Seq[*diff.Case] {
	return func(yield func(*diff.Case) bool) {
		odd := oddities(c.Event)
		for text := range simplerJSON(c.Event) {
			if oddities(text) <= odd && !yield(edit(c, func(c *diff.Case) { c.Event = text })) {
				return
			}
		}
	}
}

// oddities counts the payloads and metadata that Lambda would not send. A shorter
// event with more of them is no simpler, and no judge would speak of it.
func oddities(event string) (count int) {
	for _, record := range shape.Records(event) {
		for _, read := range sides {
			member, metadata := record.Get(string(read)), record.Get(string(read)+"SchemaMetadata")
			if _, ok := shape.Payload(member); !ok && member.Text != "" {
				count++
			}
			if metadata.Text != "" && !metadata.IsObject() {
				count++
			}
		}
	}
	return count
}

var notBase64 = regexp.MustCompile(`[^A-Za-z0-9+/]`)

// plainBase64 respells a payload that only a lenient reader takes.
func plainBase64(c *diff.Case) iter.Seq[*diff.Case] {
	return func(yield func(*diff.Case) bool) {
		for _, record := range shape.Records(c.Event) {
			for _, read := range sides {
				member := record.Get(string(read))
				text, _ := member.Unquoted()
				payload, _ := base64.RawStdEncoding.DecodeString(notBase64.ReplaceAllString(text, "")) // as much as there is
				if text != "" && !yield(slot{c: c, member: member}.with(payload)) {
					return
				}
			}
		}
	}
}

func simplerSchemas(c *diff.Case) iter.Seq[*diff.Case] {
	return func(yield func(*diff.Case) bool) {
		for _, read := range sides {
			simpler := simplerJSON
			if c.Field(read).Type == "protobuf" {
				simpler = simplerProtoFile
			}
			for text := range simpler(c.Field(read).Schema) {
				candidate := edit(c, func(c *diff.Case) { c.Field(read).Schema = text })
				if c.Field(read).Type == "protobuf" {
					// A file that loses its package still has the message, under a shorter name.
					candidate.Field(read).Message = lastName(c.Field(read).Message)
					message, err := shape.Message(*candidate.Field(read))
					if err != nil {
						continue
					}
					candidate.Field(read).Message = string(message.FullName())
				}
				if !yield(candidate) {
					return
				}
			}
		}
	}
}

func lastName(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

// simplerJSON yields a document with less in it. Text that is not JSON loses characters.
func simplerJSON(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		root, err := diff.ParseTree(text)
		if err != nil {
			shorterText(text)(yield)
			return
		}
		if plain := respell(root); len(plain) < len(text) && !yield(plain) {
			return
		}
		for node := range shape.Nodes(root) {
			for from, to := range gaps(len(node.Children)) {
				if !yield(shape.Without(text, node, from, to)) {
					return
				}
			}
			for simpler := range simplerNode(node) {
				if len(simpler) < len(node.Text) && !yield(shape.Replace(text, node, simpler)) {
					return
				}
			}
		}
	}
}

func simplerNode(node diff.Tree) iter.Seq[string] {
	return func(yield func(string) bool) {
		if !yield("0") {
			return
		}
		for _, child := range node.Children[:min(len(node.Children), 8)] {
			if !yield(child.Text) {
				return
			}
		}
		if len(node.Children) > 0 {
			return
		}
		for shorter := range shorterText(node.Text) {
			if json.Valid([]byte(shorter)) && !yield(shorter) {
				return
			}
		}
	}
}

// respell writes a tree with no spaces and no needless escapes.
func respell(node diff.Tree) string {
	if text, ok := node.Unquoted(); ok {
		return string(diff.AppendText(nil, text))
	}
	if !node.IsObject() && !node.IsArray() {
		return node.Text
	}
	parts := make([]string, len(node.Children))
	for i, child := range node.Children {
		if parts[i] = respell(child); node.IsObject() {
			parts[i] = string(diff.AppendText(nil, child.Name)) + ":" + parts[i]
		}
	}
	return node.Text[:1] + strings.Join(parts, ",") + node.Text[len(node.Text)-1:]
}

func shorterText(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		characters := strings.Split(text, "")
		for from, to := range gaps(len(characters)) {
			if !yield(strings.Join(without(characters, from, to), "")) {
				return
			}
		}
	}
}
