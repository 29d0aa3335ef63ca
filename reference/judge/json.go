package judge

import (
	"bytes"
	"encoding/json"
	"regexp"
	"strconv"
	"strings"

	"github.com/kafkaparity/kafkaparity/diff"
)

// surrogateEscape finds what encoding/json may turn into U+FFFD.
var surrogateEscape = regexp.MustCompile(`\\u[dD][89a-fA-F]`)

func jsonOpinion(dst, payload []byte) ([]byte, error) {
	source := text(bytes.TrimPrefix(payload, byteOrderMark))
	decoder := json.NewDecoder(strings.NewReader(source))
	decoder.UseNumber()
	var parsed any
	// What is not JSON falls back to text, which is the reference's rule and no format's.
	if err := decoder.Decode(&parsed); err != nil || strings.Trim(source[decoder.InputOffset():], " \t\r\n") != "" {
		return nil, errNoOpinion
	}
	datum := appendJSON(dst, parsed)
	if bytes.ContainsRune(datum, '\uFFFD') && surrogateEscape.MatchString(source) {
		return nil, errNoOpinion
	}
	return datum, nil
}

func appendJSON(dst []byte, parsed any) []byte {
	switch v := parsed.(type) {
	case bool:
		return strconv.AppendBool(dst, v)
	case string:
		return diff.AppendText(dst, v)
	case json.Number:
		if !strings.ContainsAny(string(v), ".eE") {
			return append(dst, v...)
		}
		f, _ := v.Float64() // out of range is infinity
		return diff.AppendFloat(dst, f)
	case []any:
		dst = append(dst, '[')
		for _, item := range v {
			dst = append(appendJSON(dst, item), ',')
		}
		return diff.Close(dst, ']')
	case map[string]any:
		dst = append(dst, '{')
		for _, name := range sortedNames(v) {
			dst = append(appendJSON(diff.AppendName(dst, name), v[name]), ',')
		}
		return diff.Close(dst, '}')
	}
	return append(dst, "null"...)
}
