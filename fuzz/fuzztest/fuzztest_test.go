package fuzztest_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/kafkaparity/kafkaparity/fuzz/fuzztest"
	"github.com/kafkaparity/kafkaparity/reference/pin/pintest"
)

func FuzzValues(f *testing.F) {
	schema := filepath.Join(f.TempDir(), "paid.avsc")
	if err := os.WriteFile(schema, []byte(`{"type":"record","name":"Order","fields":[{"name":"paid","type":"boolean"}]}`), 0o644); err != nil {
		f.Fatal(err)
	}
	fuzztest.Values(f, "avro:"+schema, []byte{2})
}

func TestTargetsFail(t *testing.T) {
	moved := pintest.Patched(t, "avro-js/lib/utils.js", "return !!this.buf[this.pos++];", "return this.buf[this.pos++] === 1;")
	// Only the first worker to read a boolean gets it wrong.
	once := fmt.Sprintf("const fs = require('fs'), met = fs.existsSync(%[1]q); fs.writeFileSync(%[1]q, ''); return !!this.buf[this.pos++] === met;", filepath.Join(t.TempDir(), "met"))
	fickle := pintest.Patched(t, "avro-js/lib/utils.js", "return !!this.buf[this.pos++];", once)
	for _, row := range []struct{ reason, setting, want string }{
		{"on a difference", "KAFKAPARITY_REFERENCE=" + moved, `(?s)go +true\s+reference +false.*make adopt CASE=\S+testdata/findings/avro-\w+\.json`},
		{"on one that does not repeat", "KAFKAPARITY_REFERENCE=" + fickle, `"true" beside "false"; its case is testdata/findings/unrepeated/avro-\w+\.json`},
		{"with no oracle", "KAFKAPARITY_ORACLE=captured", "there is no oracle to compare with"},
	} {
		t.Run(row.reason, func(t *testing.T) {
			self, err := os.Executable()
			if err != nil {
				t.Fatal(err)
			}
			target := exec.CommandContext(t.Context(), self, "-test.run", "FuzzValues/seed#0$")
			target.Dir, target.Env = t.TempDir(), append(os.Environ(), row.setting)
			if output, err := target.CombinedOutput(); err == nil || !regexp.MustCompile(row.want).Match(output) {
				t.Errorf("want a failure that matches %s; got %v:\n%s", row.want, err, output)
			}
		})
	}
}
