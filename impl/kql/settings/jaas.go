package settings

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/kafkaparity/kafkaparity/impl/client"
)

func (s Settings) login(config *client.Config) error {
	options := jaasOptions(s.Get(JAAS))
	config.Mechanism = client.Mechanism(s.Get(Mechanism))
	config.Username = cmp.Or(s.Get(Username), options["username"])
	config.Password = client.NewSecret(cmp.Or(s.Get(Password), options["password"]))
	if strings.EqualFold(options["tokenauth"], "true") {
		return fmt.Errorf("%s asks for a delegation token, which is not supported", JAAS)
	}
	return nil
}

// jaasOptions reads the options of `LoginModule required name="value" ...;`.
func jaasOptions(entry string) map[string]string {
	if entry == "" {
		return nil
	}
	option := regexp.MustCompile(`([\w.$-]+)\s*=\s*(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|([^\s;"']+))`)
	escape := regexp.MustCompile(`\\.`)
	options := map[string]string{}
	for _, match := range option.FindAllStringSubmatch(withoutComments(entry), -1) {
		options[match[1]] = escape.ReplaceAllStringFunc(match[2]+match[3], func(pair string) string {
			// As Java's StreamTokenizer, which Kafka reads it with.
			if i := strings.Index("abfnrtv", pair[1:]); i >= 0 {
				return "\a\b\f\n\r\t\v"[i : i+1]
			}
			return pair[1:]
		}) + match[4]
	}
	return options
}

func withoutComments(entry string) string {
	quotedOrComment := regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|/\*(?s:.*?)\*/|//.*`)
	return quotedOrComment.ReplaceAllStringFunc(entry, func(found string) string {
		if found[0] == '/' {
			return " "
		}
		return found
	})
}
