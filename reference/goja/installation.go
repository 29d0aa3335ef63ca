package goja

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"github.com/kafkaparity/kafkaparity/reference/pin"
)

// An installation is the absolute path of a folder that holds node_modules.
type installation string

func (i installation) path(parts ...string) string {
	return filepath.Join(string(i), "node_modules", filepath.Join(parts...))
}

func (i installation) has(name string) bool {
	_, err := os.Stat(i.path(name, "package.json"))
	return err == nil
}

// versions leaves out a library that is not installed, which the package can do without.
func (i installation) versions() (map[string]string, error) {
	if err := pin.Check(string(i)); err != nil {
		return nil, err
	}
	versions := map[string]string{}
	for name := range pin.Versions() {
		text, err := os.ReadFile(i.path(name, "package.json"))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return nil, err
		}
		var manifest struct{ Version string }
		if err := json.Unmarshal(text, &manifest); err != nil {
			return nil, fmt.Errorf("the package.json of %s: %w", name, err)
		}
		versions[name] = manifest.Version
	}
	return versions, nil
}

var wellKnownProto = regexp.MustCompile(`^google/protobuf/\w+\.proto$`)

// bundledProto returns a .proto file that protobufjs ships. A case can read no other file.
func (i installation) bundledProto(file string) (string, error) {
	if !wellKnownProto.MatchString(file) {
		return "", fmt.Errorf("the case has no file %s", file)
	}
	text, err := os.ReadFile(i.path("protobufjs", file))
	return string(text), err
}
