package diff

import (
	"regexp"
	"strings"
)

const (
	payloadMark = ", message: "
	endingMark  = ", messageType: "
)

var (
	// wrapper matches how the package begins a message around another error.
	wrapper = regexp.MustCompile(`^(Failed to deserialize \w+ message: (\w*Error))(?: \[\w+\])?: `)

	// runtimeText matches what V8, Node and goja write, which changes with their
	// versions. Any other text is the reference's own, and must match to the letter.
	runtimeText = regexp.MustCompile(`^(?:Cannot (?:read properties of|(?:set|assign to read only) property|destructure|convert|use 'in' operator) ` +
		`|[\w.$\[\]() ]+ is not (?:a function|a constructor|iterable)` +
		`|The (?:first argument|value of|argument) |Index out of range|Maximum call stack size exceeded|Invalid (?:typed )?array length` +
		// goja's wording of the same faults
		`|Cannot read property '|Object has no member '|Value is not (?:an object: |a constructor|object coercible)|Could not convert &\{)`)

	// inspectedName is the one place where avro-js has Node print an object.
	inspectedName = regexp.MustCompile(`^invalid field name: [\[{]`)
)

// compareMessages returns how two errors of one name differ, or "".
func compareMessages(ours, theirs *Error) Kind {
	if ours.Message == theirs.Message {
		return ""
	}
	ourText, ourEnding := cutEnding(string(ours.Message))
	theirText, theirEnding := cutEnding(string(theirs.Message))
	if ourText != theirText && !sameClass(ourText, theirs.Name, theirText) {
		return KindErrorMessage
	}
	if ourEnding != theirEnding {
		return KindErrorEnding
	}
	return ""
}

func cutEnding(message string) (text, ending string) {
	if i := strings.LastIndex(message, endingMark); i >= 0 && strings.HasPrefix(message, "Failed to deserialize Protobuf") {
		return message[:i+len(endingMark)], message[i+len(endingMark):]
	}
	return message, ""
}

// sameClass reports whether the reference's message holds text of the
// runtime's, and ours equals it on both sides of that text.
func sameClass(ours, class, theirs string) bool {
	before, inner, after := "", theirs, ""
	if m := wrapper.FindStringSubmatch(theirs); m != nil {
		before, class, inner = m[1]+": ", m[2], theirs[len(m[0]):]
		ours = wrapper.ReplaceAllString(ours, "$1: ") // an earlier capture has Node's error code too
		if i := strings.Index(inner, payloadMark); i >= 0 {
			inner, after = inner[:i], inner[i:]
		}
	}
	switch name := inspectedName.FindString(inner); {
	case name != "":
		before += name
	case class == "SyntaxError": // no package of the reference throws one
	case class != "TypeError" && class != "RangeError" || !runtimeText.MatchString(inner):
		return false
	}
	rest, ok := strings.CutPrefix(ours, before)
	return ok && strings.HasSuffix(rest, after)
}

// Template returns the error's wording without what is particular to one input:
// its numbers, names and quotations, and all that follows a colon.
func (e *Error) Template() string {
	const longest = 120
	template := make([]byte, 0, 2*longest)
	template = append(template, e.Name...)
	text := string(e.Message)
	if strings.HasPrefix(text, "Failed to deserialize ") {
		_, inner, _ := strings.Cut(text, ": ")
		class, rest, _ := strings.Cut(inner, ": ")
		template, text = append(append(template, ' '), class...), rest
	}
	text = text[:min(len(text), longest)]
	for _, end := range [...]string{payloadMark, " (topic ", ": "} {
		text, _, _ = strings.Cut(text, end)
	}
	return string(appendPlainWords(template, text))
}

// appendPlainWords appends the words of text that are neither names nor numbers.
func appendPlainWords(template []byte, text string) []byte {
	first := true
	for word := range strings.FieldsSeq(text) {
		plain := strings.TrimRight(word, ",.")
		if first {
			plain, first = plain[min(len(plain), 1):], false
		}
		if !strings.ContainsFunc(plain, func(r rune) bool { return (r < 'a' || r > 'z') && r != '-' }) {
			template = append(append(template, ' '), word...)
		}
	}
	return template
}
