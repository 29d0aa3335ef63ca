package main

import (
	"os"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/kafkaparity/kafkaparity/reference/pin/pintest"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"parity": main}) }

// TestScripts runs testdata/*.txtar. There, `status N ARGS...` runs parity and wants that exit code.
func TestScripts(t *testing.T) {
	reference := pintest.Dir(t)
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("HOME", os.Getenv("HOME"))
			env.Setenv("XDG_CACHE_HOME", os.Getenv("XDG_CACHE_HOME"))
			env.Setenv("REFERENCE", reference)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status, "plant": plant, "windows": saveAsWindowsDoes},
	})
}
