// Package faults derives small faults to plant in the reference or in impl/, to
// measure how fast fuzzing finds what nobody told it about.
package faults

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Fault is one change to one file.
type Fault struct {
	// File is under node_modules, or begins with impl/.
	File string
	Line int
	// Function is the Go function that it is in, if any.
	Function string
	// Source is the file's text with the fault in it.
	Source string
	// Change shows the line's text around the fault, as a[b→c]d. One that reads like an earlier one is numbered.
	Change string
}

// InGo reports whether the fault is in the implementation.
func (f Fault) InGo() bool { return strings.HasPrefix(f.File, "impl/") }

// Name identifies the fault in the catalogue. Only the pinned reference's line numbers last.
func (f Fault) Name() string {
	if f.InGo() {
		return strings.TrimSpace(path.Base(f.File)+" "+f.Function) + ": " + f.Change
	}
	return fmt.Sprintf("%s:%d %s", path.Base(f.File), f.Line, f.Change)
}

func plant(file, source string, start, end int, replacement string) Fault {
	const context = 22
	lineStart := strings.LastIndexByte(source[:start], '\n') + 1
	after, _, _ := strings.Cut(source[end:], "\n")
	before := strings.TrimLeft(source[max(lineStart, start-context):start], " \t")
	return Fault{
		File: file, Function: functionAt(source, lineStart), Line: 1 + strings.Count(source[:start], "\n"), Source: source[:start] + replacement + source[end:],
		Change: fmt.Sprintf("%s[%s→%s]%s", before, source[start:end], replacement, strings.TrimRight(after[:min(len(after), context)], " \r")),
	}
}

var functionStart = regexp.MustCompile(`^func (?:\(.*?\) )?(\w+)`)

// functionAt names the function that a line of formatted Go is in.
func functionAt(source string, lineStart int) string {
	for _, line := range slices.Backward(append(strings.Split(source[:lineStart], "\n"), source[lineStart:])) {
		if m := functionStart.FindStringSubmatch(line); m != nil {
			return m[1]
		}
		if strings.HasPrefix(line, "}") || strings.HasPrefix(line, "var ") || strings.HasPrefix(line, "const ") {
			break
		}
	}
	return ""
}

var (
	// site matches operators and whole numbers. Longer operators, and the zeros that compilers write, come first so that they are taken whole.
	site  = regexp.MustCompile(`>>>=?|>>=?|<<=?|=>|<-|\+\+|--|[-+]=|[<>]=?|&&|\|\|| [-+] |void 0|\(0, \w+_\d\.|\b(?:0x[[:xdigit:]]+|\d+)\b`)
	swaps = map[string]string{
		"<": "<=", "<=": "<", ">": ">=", ">=": ">", ">>>": ">>", "&&": "||", "||": "&&", " + ": " - ", " - ": " + ",
	}
)

// Mechanical returns every fault of these sorts at the bytes of source that are
// code: a bound moved by one, a number moved by one, a sign, a shift that keeps
// the sign, and the one of && and || for the other.
func Mechanical(file, source string, isCode []bool) (faults []Fault) {
	for _, m := range site.FindAllStringIndex(source, -1) {
		old := source[m[0]:m[1]]
		if !isCode[m[1]-1] || !isCode[m[0]] {
			continue
		}
		if swap, ok := swaps[old]; ok {
			faults = append(faults, plant(file, source, m[0], m[1], swap))
		} else if n, err := strconv.ParseInt(old, 0, 64); err == nil {
			if faults = append(faults, plant(file, source, m[0], m[1], fmt.Sprint(n+1))); n > 0 {
				faults = append(faults, plant(file, source, m[0], m[1], fmt.Sprint(n-1)))
			}
		}
	}
	seen := map[string]int{}
	for i, f := range faults {
		if seen[f.Name()]++; seen[f.Name()] > 1 {
			faults[i].Change += fmt.Sprint(" #", seen[f.Name()])
		}
	}
	return faults
}

// statedLimit matches exported limits and defaults. Each is a choice of ours that no oracle shares.
var statedLimit = regexp.MustCompile(`^(Default|Max)[A-Z]`)

// GoCode marks the bytes of Go source that are not in a comment, a quoted literal,
// a stated limit, or a function other than those that hold one of the given lines.
func GoCode(source string, functionLines []int) ([]bool, error) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "", source, parser.ParseComments)
	if err != nil {
		return nil, err
	}
	isCode := slices.Repeat([]bool{true}, len(source))
	unmark := func(node ast.Node) {
		clear(isCode[files.Position(node.Pos()).Offset:files.Position(node.End()).Offset])
	}
	for _, comment := range file.Comments {
		unmark(comment)
	}
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.BasicLit:
			if node.Kind == token.STRING || node.Kind == token.CHAR {
				unmark(node)
			}
		case *ast.ValueSpec:
			if statedLimit.MatchString(node.Names[0].Name) {
				unmark(node)
			}
		case *ast.FuncDecl:
			first, last := files.Position(node.Pos()).Line, files.Position(node.End()).Line
			if !slices.ContainsFunc(functionLines, func(line int) bool { return line >= first && line <= last }) {
				unmark(node)
			}
		}
	}
	return isCode, nil
}

var scriptComment = regexp.MustCompile(`(?s)/\*.*?\*/|(?m:(?:^|\s)//[^\n]*)`)

// WithoutComments unmarks JavaScript's comments. Its strings stay, since the libraries generate code from them.
func WithoutComments(source string, isCode []bool) []bool {
	for _, m := range scriptComment.FindAllStringIndex(source, -1) {
		clear(isCode[m[0]:m[1]])
	}
	return isCode
}
