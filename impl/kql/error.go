package kql

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// An Error is a fault in a statement, as opposed to one of the cluster or the
// network: bad syntax, a bad argument, or a name that the cluster does not have.
type Error struct {
	// Line and Column count from 1, in characters.
	Line, Column int
	Message      string
}

func (e *Error) Error() string {
	return fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Message)
}

// A place is where a token starts. It holds the text before the token, so that
// lines are counted only for an error.
type place string

func (before place) errorf(format string, args ...any) *Error {
	text := string(before)
	return &Error{
		Line:    1 + strings.Count(text, "\n"),
		Column:  1 + utf8.RuneCountInString(text[strings.LastIndexByte(text, '\n')+1:]),
		Message: fmt.Sprintf(format, args...),
	}
}
