package protofile_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/kafkaparity/kafkaparity/impl/codec/protobuf/protofile"
)

func TestLoadFindsImports(t *testing.T) {
	for _, row := range []struct {
		reason    string
		files     map[string]string
		wantError string
	}{
		{"two files each import their own neighbour of one name", map[string]string{
			"a/t.proto":      `import "common.proto"; import "../b/b.proto"; message T { A a = 1; B b = 2; }`,
			"a/common.proto": `message A {}`,
			"b/b.proto":      `import 'common.proto'; message B { C c = 1; }`,
			"b/common.proto": `message C {}`,
		}, ""},
		{"a file imports the root's file of its own name", map[string]string{
			"a/t.proto": `import "t.proto"; import "google/protobuf/empty.proto"; message T { A a = 1; google.protobuf.Empty e = 2; }`,
			"t.proto":   `message A {}`,
		}, ""},
		{"one file is imported by two paths", map[string]string{
			"a/t.proto": `import "x.proto"; import "a/y.proto"; message T { X x = 1; Y y = 2; }`,
			"a/y.proto": `import "a/x.proto"; message Y { X x = 1; }`,
			"a/x.proto": `message X {}`,
		}, ""},
		{"an import is missing", map[string]string{"a/t.proto": `import "gone.proto"; message T {}`}, `"gone.proto" is not beside`},
		{"imports go round", map[string]string{"a/t.proto": `import "u.proto"; message T {}`, "a/u.proto": `import "t.proto";`}, "cycle"},
	} {
		tree, dir := fstest.MapFS{}, t.TempDir()
		for name, body := range row.files {
			tree[name] = &fstest.MapFile{Data: []byte("\uFEFFsyntax = \"proto3\"; // é\r\n" + body)}
		}
		if err := os.CopyFS(dir, tree); err != nil {
			t.Fatal(err)
		}
		file, err := protofile.Load(filepath.Join(dir, "a", "t.proto"))
		if err == nil {
			_, err = file.Codec("T")
		}
		if (err == nil) != (row.wantError == "") || err != nil && !strings.Contains(err.Error(), row.wantError) {
			t.Errorf("%s: got %v, want %q", row.reason, err, row.wantError)
		}
	}
}

func TestNestingIsBoundedBeforeCompiling(t *testing.T) {
	compile := func(text string) error {
		_, err := protofile.Compile("a.proto", fstest.MapFS{"a.proto": {Data: []byte(`syntax = "proto2";` + text)}}.ReadFile)
		return err
	}
	brackets := strings.Repeat("{<[", 1000)
	if err := compile("// " + brackets + "\nmessage M { optional string s = 1 [default = '" + brackets + "']; }"); err != nil {
		t.Error(err)
	}
	if err := compile(strings.Repeat("message M {", 300_000)); err == nil || !strings.Contains(err.Error(), "nesting limit") {
		t.Errorf("got %v", err)
	}
}
