// Package redact keeps payloads out of the errors of libraries that quote them.
package redact

import (
	"regexp"
	"sync"
)

// literals are quoted text, and numbers that are no part of a name such as int32.
var literals = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.[^']{0,8})'|-?\b\d[\w./+-]*`)
})

// Text returns err's message with "…" in place of each quotation and number.
func Text(err error) string { return literals().ReplaceAllString(err.Error(), "…") }

// Error returns an error that reads as message, and wraps cause for [errors.As].
func Error(message string, cause error) error { return &reworded{message, cause} }

type reworded struct {
	message string
	cause   error
}

func (e *reworded) Error() string { return e.message }
func (e *reworded) Unwrap() error { return e.cause }
