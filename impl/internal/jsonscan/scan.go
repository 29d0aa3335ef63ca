// Package jsonscan walks and validates JSON text without building anything.
// The event reader and the value parser share it.
package jsonscan

import (
	"fmt"

	"github.com/kafkaparity/kafkaparity/impl/limit"
)

// A SyntaxError says where JSON text stops being valid. It never quotes the
// text, which may be a payload.
type SyntaxError struct {
	Offset int
	Want   string
}

func (e *SyntaxError) Error() string {
	return fmt.Sprintf("invalid JSON at byte %d: expected %s", e.Offset, e.Want)
}

// A Scanner is a position in JSON text. Its first failure sticks, and ends
// every loop, so callers check Err once.
type Scanner struct {
	Text   string
	Pos    int
	Err    error
	Budget limit.Budget
}

// Fail records err, if it is the first, and moves to the end of the text.
func (s *Scanner) Fail(err error) {
	if s.Err == nil {
		s.Err = err
	}
	s.Pos = len(s.Text)
}

func (s *Scanner) expected(want string) {
	if s.Err == nil {
		s.Fail(&SyntaxError{s.Pos, want})
	}
	s.Pos = len(s.Text)
}

// Peek skips white space and returns the next byte, or 0 at the end.
func (s *Scanner) Peek() byte {
	for ; s.Pos < len(s.Text); s.Pos++ {
		if c := s.Text[s.Pos]; c > ' ' || c != ' ' && c != '\n' && c != '\t' && c != '\r' {
			return c
		}
	}
	return 0
}

// End checks that only white space is left, and returns the first failure.
func (s *Scanner) End() error {
	if s.Peek(); s.Pos < len(s.Text) {
		s.expected("the end of the text")
	}
	return s.Err
}

// Open enters the array or object that Peek found, and reports whether it has
// a first element.
func (s *Scanner) Open(closer byte) bool {
	s.Pos++
	if err := s.Budget.Enter(); err != nil {
		s.Fail(err)
		return false
	}
	if s.Peek() == closer {
		s.Pos++
		s.Budget.Leave()
		return false
	}
	return true
}

// More follows an element, and reports whether another comes.
func (s *Scanner) More(closer byte) bool {
	switch s.Peek() {
	case ',':
		s.Pos++
		return true
	case closer:
		s.Pos++
		s.Budget.Leave()
	default:
		s.expected("',' or '" + string(closer) + "'")
	}
	return false
}

// Name reads a member's name and the colon after it.
func (s *Scanner) Name() string {
	if s.Peek() != '"' {
		s.expected("a quoted name")
		return ""
	}
	name := s.Unquote()
	if s.Peek() != ':' {
		s.expected("':'")
		return ""
	}
	s.Pos++
	return name
}

// Keyword reads true, false or null.
func (s *Scanner) Keyword(word string) {
	if end := s.Pos + len(word); end <= len(s.Text) && s.Text[s.Pos:end] == word {
		s.Pos = end
		return
	}
	s.expected("a value")
}

// Number reads a number, and reports whether it has neither fraction nor exponent.
func (s *Scanner) Number() (literal string, integer bool) {
	start := s.Pos
	s.accept('-', '-')
	if !s.accept('0', '0') {
		s.digits("a value")
	}
	end := s.Pos
	if s.accept('.', '.') {
		s.digits("a digit")
	}
	if s.accept('e', 'E') {
		s.accept('+', '-')
		s.digits("a digit")
	}
	return s.Text[start:s.Pos], s.Pos == end
}

func (s *Scanner) accept(a, b byte) bool {
	if s.Pos < len(s.Text) && (s.Text[s.Pos] == a || s.Text[s.Pos] == b) {
		s.Pos++
		return true
	}
	return false
}

func (s *Scanner) digits(want string) {
	text, i := s.Text, s.Pos
	for i < len(text) && text[i]-'0' <= 9 {
		i++
	}
	if i == s.Pos {
		s.expected(want)
		return
	}
	s.Pos = i
}

// Skip validates one value and returns its text.
func (s *Scanner) Skip() string {
	c := s.Peek()
	start := s.Pos
	switch c {
	case '"':
		s.Quoted()
	case '{':
		for more := s.Open('}'); more; more = s.More('}') {
			s.Name()
			s.Skip()
		}
	case '[':
		for more := s.Open(']'); more; more = s.More(']') {
			s.Skip()
		}
	case 't':
		s.Keyword("true")
	case 'f':
		s.Keyword("false")
	case 'n':
		s.Keyword("null")
	default:
		s.Number()
	}
	return s.Text[start:s.Pos]
}

// Accept passes c, and reports whether it came next.
func (s *Scanner) Accept(c byte) bool {
	if s.Pos < len(s.Text) && s.Text[s.Pos] == c || s.Peek() == c {
		s.Pos++
		return true
	}
	return false
}

// AppendBytes reads an array of integers of up to three digits, signed or not,
// and appends each modulo 256. Header values are sent that way, and can make up
// most of an event. It declines anything else, leaving the position undefined.
func (s *Scanner) AppendBytes(dst []byte) ([]byte, bool) {
	if !s.Accept('[') {
		return dst, false
	}
	if s.Accept(']') {
		return dst, true
	}
	for {
		dst = s.appendUsualBytes(dst)
		sign := byte(1)
		if s.Accept('-') {
			sign = 0xFF
		}
		text, end, n := s.Text, s.Pos, byte(0)
		for ; end < len(text) && text[end]-'0' <= 9; end++ {
			n = n*10 + text[end] - '0'
		}
		if digits := end - s.Pos; digits < 1 || digits > 3 || digits > 1 && text[s.Pos] == '0' {
			return dst, false
		}
		if dst, s.Pos = append(dst, n*sign), end; !s.Accept(',') {
			return dst, s.Accept(']')
		}
	}
}

// appendUsualBytes reads a run such as `104,97,`. Whether a number has two digits
// or three is as good as random, so no branch depends on it.
func (s *Scanner) appendUsualBytes(dst []byte) []byte {
	text, i := s.Text, s.Pos
	for i+8 <= len(text) {
		w, size := uint32(word(text[i:i+8])), 4
		first := byte(w)
		if byte(w>>16) == ',' {
			w, size = w<<8|'0', 3
		}
		// Now digits are 0 to 9, which adding 6 keeps under 16, and the comma is 0.
		w ^= ','<<24 | '0'<<16 | '0'<<8 | '0'
		if (w|(w+0x060606))&0xFFF0F0F0 != 0 || first == '0' {
			break
		}
		dst, i = append(dst, byte(w*100+w>>8*10+w>>16)), i+size
	}
	s.Pos = i
	return dst
}
