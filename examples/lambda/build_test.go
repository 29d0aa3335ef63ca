//go:build linux

package examples

import (
	"debug/buildinfo"
	"debug/elf"
	"log"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

var binaries string

func TestMain(m *testing.M) {
	var err error
	if binaries, err = os.MkdirTemp("", "kafkaparity-examples"); err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(binaries)
	m.Run()
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// build compiles a package of the module in dir, once. Tests that call it are not parallel.
func build(tb testing.TB, dir, pkg, arch string, flags ...string) string {
	tb.Helper()
	binary := filepath.Join(binaries, path.Base(pkg)+"-"+arch)
	if _, err := os.Stat(binary); err == nil {
		return binary
	}
	command := exec.CommandContext(tb.Context(), "go", slices.Concat([]string{"build", "-ldflags", "-s -w", "-o", binary}, flags, []string{pkg})...)
	command.Dir, command.Env = dir, append(os.Environ(), "CGO_ENABLED=0", "GOARCH="+arch)
	if out, err := command.CombinedOutput(); err != nil {
		tb.Fatalf("building %s: %v\n%s", pkg, err, out)
	}
	return binary
}

func buildHandler(tb testing.TB, name, arch string) string {
	tb.Helper()
	return build(tb, ".", "./"+name, arch, "-tags", "lambda.norpc")
}

func TestExamplesAreStaticOnBothArchitectures(t *testing.T) {
	for arch, machine := range map[string]elf.Machine{"amd64": elf.EM_X86_64, "arm64": elf.EM_AARCH64} {
		for _, name := range []string{"json", "avro", "protobuf"} {
			file, err := elf.Open(buildHandler(t, name, arch))
			must(t, err)
			if file.Machine != machine || file.Section(".interp") != nil {
				t.Errorf("%s is not a static binary for %s", name, arch)
			}
			must(t, file.Close())
		}
	}
}

func TestAHandlerLinksOnlyItsCodecsLibrary(t *testing.T) {
	for name, want := range map[string][]string{
		"testdata/text": nil,
		"json":          nil,
		"avro":          {"github.com/twmb/avro"},
		"protobuf":      {"google.golang.org/protobuf"},
	} {
		info, err := buildinfo.ReadFile(buildHandler(t, name, runtime.GOARCH))
		must(t, err)
		chosen := []string{"github.com/kafkaparity/kafkaparity", "github.com/aws/aws-lambda-go"}
		if name == "protobuf" { // OpenTelemetry, and what it brings
			chosen = append(chosen, "go.opentelemetry.io/", "github.com/go-logr/", "github.com/cespare/xxhash", "github.com/google/uuid", "golang.org/x/sys")
		}
		var got []string
		for _, module := range info.Deps {
			if !slices.ContainsFunc(chosen, func(prefix string) bool { return strings.HasPrefix(module.Path, prefix) }) {
				got = append(got, module.Path)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s links %v, want %v", name, got, want)
		}
	}
}
