package input

import (
	"bytes"
	"fmt"

	"github.com/magiconair/properties"

	"github.com/kafkaparity/kafkaparity/impl/kql/settings"
)

// Properties reads a Kafka client's properties file.
func Properties(path string) (settings.Settings, error) {
	var s settings.Settings
	text, err := fileLimit.readFile(path)
	if err != nil {
		return s, err
	}
	// The library ends a value at a backslash and CRLF, where Java goes on to the next line.
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	// Java expands nothing, and a password may hold "${".
	file, err := (&properties.Loader{Encoding: properties.UTF8, DisableExpansion: true}).LoadBytes(text)
	if err != nil {
		return s, fmt.Errorf("%s: %w", path, err)
	}
	for _, name := range file.Keys() {
		s.Set(name, file.GetString(name, ""))
	}
	return s, nil
}
