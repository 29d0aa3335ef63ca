package diff

import (
	"bytes"
	"encoding/json/jsontext"
	"errors"
	"io"
	"math"
	"slices"
	"strings"
	"sync"
)

// A Tree is JSON text taken apart, with its order and its repeated names.
type Tree struct {
	Text     string // all of it, as written
	Start    int    // where in the whole text
	Name     string // under which it stands in an object
	Children []Tree
}

// ParseTree takes JSON text apart.
func ParseTree(text string) (Tree, error) { return ParseTreeTo(text, math.MaxInt) }

// ParseTreeTo is [ParseTree] for that many levels. Deeper trees are checked, and have only their text.
func ParseTreeTo(text string, levels int) (Tree, error) {
	p := treeParsers.Get().(*treeParser)
	defer treeParsers.Put(p)
	p.text, p.input = text, append(p.input[:0], text...)
	p.decoder.Reset(bytes.NewBuffer(p.input), jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	tree, err := p.tree(p.decoder.PeekKind(), levels)
	if p.open = p.open[:0]; err != nil {
		return Tree{}, err
	}
	if _, err := p.decoder.ReadToken(); !errors.Is(err, io.EOF) {
		return Tree{}, errors.New("text follows the JSON value")
	}
	return tree, nil
}

var treeParsers = sync.Pool{New: func() any { return new(treeParser) }}

type treeParser struct {
	decoder jsontext.Decoder
	text    string
	input   []byte
	open    []Tree // the children of the trees under way
}

func (p *treeParser) tree(kind jsontext.Kind, levels int) (tree Tree, err error) {
	if kind != '{' && kind != '[' || levels == 0 {
		raw, err := p.decoder.ReadValue()
		end := int(p.decoder.InputOffset())
		return Tree{Text: p.text[end-len(raw) : end], Start: end - len(raw)}, err
	}
	if _, err := p.decoder.ReadToken(); err != nil {
		return tree, err
	}
	start, base := int(p.decoder.InputOffset())-1, len(p.open)
	for next := p.decoder.PeekKind(); next != '}' && next != ']'; next = p.decoder.PeekKind() {
		var name Tree
		if kind == '{' {
			if name, err = p.tree(next, 0); err != nil {
				return tree, err
			}
			next = p.decoder.PeekKind()
		}
		child, err := p.tree(next, levels-1)
		if err != nil {
			return tree, err
		}
		child.Name, _ = name.Unquoted()
		p.open = append(p.open, child)
	}
	_, err = p.decoder.ReadToken()
	tree = Tree{Text: p.text[start:p.decoder.InputOffset()], Start: start, Children: slices.Clone(p.open[base:])}
	p.open = p.open[:base]
	return tree, err
}

// IsObject reports whether t is a JSON object.
func (t Tree) IsObject() bool { return strings.HasPrefix(t.Text, "{") }

// IsArray reports whether t is a JSON array.
func (t Tree) IsArray() bool { return strings.HasPrefix(t.Text, "[") }

// Unquoted returns t if it is a string.
func (t Tree) Unquoted() (string, bool) {
	if !strings.HasPrefix(t.Text, `"`) {
		return "", false
	}
	return unquote(t.Text), true
}

// Get returns an object's last member of that name, or the zero Tree.
func (t Tree) Get(name string) Tree {
	for i := len(t.Children) - 1; i >= 0 && t.IsObject(); i-- {
		if t.Children[i].Name == name {
			return t.Children[i]
		}
	}
	return Tree{}
}

// typeOf names the type of a datum's tree, and gives a scalar in one spelling.
func (t Tree) typeOf() (name, scalar string) {
	if text, ok := t.Unquoted(); ok {
		return "string", text
	}
	if len(t.Children) == 1 && t.Children[0].Name == "$" {
		tag, _ := t.Children[0].Unquoted()
		if name, _, _ = strings.Cut(tag, " "); name == "NaN" || strings.HasSuffix(name, "Infinity") {
			name = "number"
		}
		return name, tag
	}
	switch {
	case t.Text == "":
		return "absent", ""
	case t.IsObject():
		return "object", ""
	case t.IsArray():
		return "array", ""
	case t.Text == "null":
		return "null", ""
	case t.Text == "true" || t.Text == "false":
		return "boolean", t.Text
	}
	return "number", t.Text
}
