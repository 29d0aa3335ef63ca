package kql

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

type tokenKind uint8

const (
	endToken tokenKind = iota
	wordToken
	quotedToken
	placeholderToken
	symbolToken
)

type token struct {
	kind tokenKind
	text string // unescaped
	at   place
	arg  any // a placeholder's
}

// keyword returns a word or symbol in upper case. Quoted text and arguments are never syntax.
func (t token) keyword() string {
	if t.kind != wordToken && t.kind != symbolToken {
		return ""
	}
	return strings.ToUpper(t.text)
}

func (t token) String() string {
	switch t.kind {
	case endToken:
		return "the end of the statement"
	case placeholderToken:
		return fmt.Sprintf("an argument of type %T", t.arg)
	default:
		return fmt.Sprintf("%.40q", t.text)
	}
}

type lexer struct {
	text string
	pos  int
}

// isWordRune takes in all that a topic's name may hold, and so numbers too.
func isWordRune(r rune) bool {
	return r == '.' || r == '_' || r == '-' || unicode.IsLetter(r) || unicode.IsDigit(r)
}

func (l *lexer) next() (token, *Error) {
	rest := strings.TrimLeftFunc(l.text[l.pos:], unicode.IsSpace)
	l.pos = len(l.text) - len(rest)
	t := token{at: place(l.text[:l.pos])}
	first, size := utf8.DecodeRuneInString(rest)
	switch {
	case rest == "":
	case first == '"' || first == '\'' || first == '`':
		return l.quoted(t.at)
	case first == '?':
		t.kind = placeholderToken
	case isWordRune(first):
		t.kind, size = wordToken, len(rest)-len(strings.TrimLeftFunc(rest, isWordRune))
	default:
		t.kind = symbolToken
	}
	t.text = rest[:size]
	l.pos += size
	return t, nil
}

func (l *lexer) quoted(at place) (token, *Error) {
	quote := l.text[l.pos]
	var text []byte
	for l.pos++; l.pos < len(l.text); {
		switch rest := l.text[l.pos:]; {
		case rest[0] == quote:
			l.pos++
			return token{kind: quotedToken, text: string(text), at: at}, nil
		case rest[0] != '\\':
			text = append(text, rest[0])
			l.pos++
		case len(rest) > 1 && strings.IndexByte("\"'`", rest[1]) >= 0:
			text = append(text, rest[1])
			l.pos += 2
		default:
			r, multibyte, tail, err := strconv.UnquoteChar(rest, 0)
			if err != nil {
				return token{}, place(l.text[:l.pos]).errorf(`a backslash must begin an escape, such as \\, \", \n, \xff or \u00e9`)
			}
			if multibyte {
				text = utf8.AppendRune(text, r)
			} else {
				text = append(text, byte(r))
			}
			l.pos = len(l.text) - len(tail)
		}
	}
	return token{}, at.errorf("this %c is never closed", quote)
}
