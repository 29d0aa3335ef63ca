// Package input reads what users hand to the commands: events, schemas and properties.
package input

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A sizeLimit bounds one kind of file.
type sizeLimit struct {
	name string
	mib  int64
}

var (
	fileLimit   = sizeLimit{"file-size", 256}
	schemaLimit = sizeLimit{"schema-size", 8}
)

// Text reads a file, or stdin if the path is "-".
func Text(path string, stdin io.Reader) ([]byte, error) {
	if path == "-" {
		return fileLimit.read(stdin, "standard input", 0)
	}
	return fileLimit.readFile(path)
}

func readSchema(path string) ([]byte, error) { return schemaLimit.readFile(path) }

func (l sizeLimit) readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	return l.read(file, path, info.Size())
}

// read gives UTF-8 with no byte order mark, whichever mark the text had. size is 0 if it is not known.
func (l sizeLimit) read(r io.Reader, name string, size int64) (raw []byte, err error) {
	most := l.mib << 20
	if size == 0 {
		raw, err = io.ReadAll(io.LimitReader(r, most+1))
	} else if size <= most {
		raw = make([]byte, size)
		_, err = io.ReadFull(r, raw)
	}
	switch {
	case err != nil:
		return nil, err
	case max(size, int64(len(raw))) > most:
		return nil, fmt.Errorf("%s: over the %s limit of %d MiB", name, l.name, l.mib)
	case utf8.Valid(raw): // the decoder would only copy it
		return bytes.TrimPrefix(raw, []byte("\uFEFF")), nil
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), raw)
	return text, err
}
