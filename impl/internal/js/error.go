// Package js holds the rules of JavaScript and Node that the reference leans
// on when input is not of the type it expects: coercions, Buffer.from and
// property assignment.
package js

import "fmt"

// An Error is a failure that the reference reports as a built-in error class.
type Error struct {
	Class string // "Error", "TypeError", "RangeError", ...
	Text  string
}

func (e *Error) Error() string { return e.Text }

// TypeError returns an error of that class.
func TypeError(format string, args ...any) error {
	return &Error{"TypeError", fmt.Sprintf(format, args...)}
}

// RangeError returns an error of that class.
func RangeError(format string, args ...any) error {
	return &Error{"RangeError", fmt.Sprintf(format, args...)}
}
