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

func jsonOpinion(payload []byte) ([]byte, error) {
	source := text(bytes.TrimPrefix(payload, byteOrderMark))
	// What is not JSON falls back to text, which is the reference's rule and no format's.
	if !json.Valid([]byte(source)) {
		return nil, errNoOpinion
	}
	decoder := json.NewDecoder(strings.NewReader(source))
	decoder.UseNumber()
	var parsed any
	if err := decoder.Decode(&parsed); err != nil {
		return nil, errNoOpinion
	}
	datum := appendJSON(nil, parsed)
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
		members := make(object, len(v))
		for name, member := range v {
			members[name] = appendJSON(nil, member)
		}
		return members.appendTo(dst)
	}
	return append(dst, "null"...)
}
