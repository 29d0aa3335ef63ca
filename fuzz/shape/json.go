package shape

import (
	"iter"
	"strings"

	"github.com/kafkaparity/kafkaparity/diff"
)

// Nodes yields a tree and everything in it, parents first.
func Nodes(root diff.Tree) iter.Seq[diff.Tree] {
	return func(yield func(diff.Tree) bool) {
		for pending := []diff.Tree{root}; len(pending) > 0 && yield(pending[0]); {
			pending = append(pending[1:], pending[0].Children...)
		}
	}
}

func end(node diff.Tree) int { return node.Start + len(node.Text) }

// Replace returns text with replacement in place of one of its nodes.
func Replace(text string, node diff.Tree, replacement string) string {
	return text[:node.Start] + replacement + text[end(node):]
}

// Without returns text without the children [from, to) of one of its nodes.
func Without(text string, parent diff.Tree, from, to int) string {
	rest := text[end(parent.Children[to-1]):]
	if from > 0 {
		return text[:end(parent.Children[from-1])] + rest
	}
	if to < len(parent.Children) {
		rest = rest[strings.IndexByte(rest, ',')+1:]
	}
	return text[:parent.Start+1] + rest
}

// With returns text with one more child, given with any name, at the end of one of its nodes.
func With(text string, parent diff.Tree, child string) string {
	if len(parent.Children) > 0 {
		child = "," + child
	}
	return text[:end(parent)-1] + child + text[end(parent)-1:]
}
