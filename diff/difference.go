package diff

import (
	"regexp"
	"strconv"
	"strings"
)

// A Kind says how two observations differ at one path.
type Kind string

// The kinds of difference.
const (
	KindValue   Kind = "value"
	KindType    Kind = "type"
	KindMissing Kind = "missing" // the subject lacks a member
	KindExtra   Kind = "extra"
	KindOrder   Kind = "key-order"
	KindLength  Kind = "length"

	KindAccepts      Kind = "accepts" // the subject gives a value, the other an error
	KindRejects      Kind = "rejects"
	KindErrorName    Kind = "error-name"
	KindErrorMessage Kind = "error-message"
	KindErrorEnding  Kind = "error-ending" // only after "messageType:"

	KindSteps Kind = "steps" // the sides did not make the same reads
	KindDeath Kind = "death"
)

// A Difference is one place where the subject and another engine disagree.
type Difference struct {
	// Path is the step, as in records[0].value, and the way on from there:
	// .user.tags[2] in a value, and (error), (cause), (logged) or (calls) beside it.
	Path string `json:"path"`
	Kind Kind   `json:"kind"`
	// Subject and Other are the two sides, as people read them.
	Subject Text `json:"subject,omitzero"`
	Other   Text `json:"other,omitzero"`

	step  int    // index into the subject's steps, or wholeCase
	at    string // that step's name
	inner string // Path after the step's name
	// signature tells causes apart, and is the same for inputs with one cause.
	signature string
}

const wholeCase = -1

// Where returns the path without a record's index, nor anything inside a value.
func (d Difference) Where() string {
	where := d.at
	if record, rest := splitAt(d.at); record != "" {
		where = "records[]" + rest
	}
	if d.beside() {
		where += d.inner[:strings.IndexByte(d.inner, ')')+1]
	}
	return where
}

// Read returns the record and the read at which d lies, or false if it is at neither.
func (d Difference) Read() (record int, read Read, ok bool) { return ParseAt(d.at) }

// Step returns the name of the step at which d lies.
func (d Difference) Step() string { return d.at }

// Inner returns the part of the path that follows the step's name.
func (d Difference) Inner() string { return d.inner }

// covers reports whether other lies in what d says is different as a whole.
func (d Difference) covers(other Difference) bool {
	switch {
	case d.step == wholeCase:
		return true
	case d.step != other.step:
		return false
	case d.Kind == KindOrder || d.Kind == KindLength:
		return d.inner == other.inner
	}
	rest, ok := strings.CutPrefix(other.inner, d.inner)
	if d.inner == "" && strings.HasPrefix(rest, "(") {
		return d.Kind == KindAccepts || d.Kind == KindRejects
	}
	return ok && (rest == "" || rest[0] == '.' || rest[0] == '[')
}

var identifier = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)

func memberPath(path, name string) string {
	if name = strings.TrimPrefix(name, "$"); identifier.MatchString(name) {
		return path + "." + name
	}
	return path + "[" + string(AppendText(nil, name)) + "]"
}

func itemPath(path string, i int) string { return path + "[" + strconv.Itoa(i) + "]" }
