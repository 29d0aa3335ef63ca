package diff

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// Excerpt shortens text to about width bytes that include the one at focus.
func Excerpt(text string, focus, width int) string {
	start := 0
	if len(text) > width && focus > width/2 {
		start = focus - width/2
	}
	end := min(start+width, len(text))
	for start > 0 && !utf8.RuneStart(text[start]) {
		start--
	}
	for end < len(text) && !utf8.RuneStart(text[end]) {
		end++
	}
	return strings.Repeat("…", min(start, 1)) + text[start:end] + strings.Repeat("…", min(len(text)-end, 1))
}

// Printable escapes whatever a terminal would act on or hide.
func Printable(text string) string {
	var out strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if strconv.IsPrint(r) && (r != utf8.RuneError || size > 1) {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.Quote(text[:size]), `"`))
		}
		text = text[size:]
	}
	return out.String()
}
