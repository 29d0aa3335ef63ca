package kafkaparity_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/kafkaparity/kafkaparity/"

// layers go from the bottom up. A package's layer is that of its longest prefix here.
var layers = [][]string{
	{"impl"},
	{"diff"},
	{"reference", "corpus", "internal/subject", "internal/oracle", "internal/input"},
	{"fuzz", "broker"},
	{"internal"},
	{"cmd"},
}

func layerOf(t *testing.T, pkg string) int {
	t.Helper()
	layer, longest := -1, 0
	for i, prefixes := range layers {
		for _, prefix := range prefixes {
			if strings.HasPrefix(pkg+"/", module+prefix+"/") && len(prefix) > longest {
				layer, longest = i, len(prefix)
			}
		}
	}
	if layer < 0 {
		t.Fatalf("%s is in no layer: add it to this test and to docs/architecture.md", pkg)
	}
	return layer
}

// dependencies returns all that each package links, outside its tests and the standard library.
func dependencies(t *testing.T) map[string][]string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{if .GoFiles}}{{.ImportPath}} {{join .Deps " "}}{{end}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	all := map[string][]string{}
	for line := range strings.Lines(string(out)) {
		names := strings.Fields(line)
		all[names[0]] = slices.DeleteFunc(names[1:], func(name string) bool {
			host, _, _ := strings.Cut(name, "/")
			return !strings.Contains(host, ".")
		})
	}
	if len(all[module+"cmd/parity"]) == 0 {
		t.Fatalf("go list printed nothing of use:\n%s", out)
	}
	return all
}

func TestImportsGoOneWay(t *testing.T) {
	for pkg, deps := range dependencies(t) {
		for _, dep := range deps {
			if strings.HasPrefix(dep, module) && layerOf(t, dep) > layerOf(t, pkg) {
				t.Errorf("%s imports %s, which is above it", pkg, dep)
			}
		}
	}
}

// This also keeps franz-go, goja and the Avro judges out: an oracle that shares code proves nothing.
func TestImplementationLinksOnlyWhatItNeeds(t *testing.T) {
	compression := []string{"github.com/klauspost/compress", "github.com/pierrec/lz4/"}
	kafka := append([]string{"github.com/xdg-go/", "golang.org/x/text/", "golang.org/x/sync/"}, compression...)
	stores := append([]string{"github.com/pavlo-v-chernykh/keystore-go/", "software.sslmate.com/src/go-pkcs12", "golang.org/x/crypto/"}, kafka...)
	allowed := map[string][]string{
		"impl/codec/avro":               {"github.com/twmb/avro"},
		"impl/wire":                     compression,
		"impl/client":                   kafka,
		"impl/kql":                      kafka,
		"impl/kql/settings":             stores,
		"impl/kql/sqldriver":            stores,
		"impl/codec/protobuf":           {"google.golang.org/protobuf/"},
		"impl/codec/protobuf/protofile": {"google.golang.org/protobuf/", "github.com/bufbuild/protocompile", "golang.org/x/sync/"},
	}
	for pkg, deps := range dependencies(t) {
		if layerOf(t, pkg) != 0 {
			continue
		}
		for _, dep := range deps {
			if !slices.ContainsFunc(append(allowed[strings.TrimPrefix(pkg, module)], module), func(prefix string) bool { return strings.HasPrefix(dep, prefix) }) {
				t.Errorf("%s links %s", pkg, dep)
			}
		}
	}
}
