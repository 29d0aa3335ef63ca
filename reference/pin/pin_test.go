package pin_test

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/kafkaparity/kafkaparity/reference/pin"
)

// fakeNPM gives the test an empty cache, and an npm that runs script.
func fakeNPM(t *testing.T, script string) {
	t.Helper()
	home := t.TempDir()
	if err := os.WriteFile(filepath.Join(home, "npm"), []byte("#!/bin/sh\n"+script), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", home+string(os.PathListSeparator)+os.Getenv("PATH"))
	t.Setenv("HOME", home)
	t.Setenv("XDG_CACHE_HOME", home)
}

const unpack = "mkdir -p node_modules/" + pin.Package + " && touch node_modules/" + pin.Package + "/package.json\n"

func TestRunsThatStartTogetherInstallOnce(t *testing.T) {
	fakeNPM(t, `test -f package-lock.json && test "$1 $2" = "ci --ignore-scripts" && `+unpack+"sleep 0.3; touch node_modules/last")
	var installs atomic.Int32
	var runs sync.WaitGroup
	for range 8 {
		runs.Go(func() {
			dir, err := pin.Install(t.Context(), func(string) { installs.Add(1) })
			if err == nil {
				_, err = os.Stat(filepath.Join(dir, "node_modules", "last"))
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	if runs.Wait(); installs.Load() != 1 {
		t.Errorf("installed %d times", installs.Load())
	}
}

func TestFailedInstallLeavesNothingAndSaysWhy(t *testing.T) {
	fakeNPM(t, unpack+"echo no space left; exit 1")
	if _, err := pin.Install(t.Context(), func(string) {}); err == nil || !strings.Contains(err.Error(), "no space left") {
		t.Errorf("got %v", err)
	}
	dir, _ := pin.Builtin().Dir()
	if left, _ := filepath.Glob(dir + "*/*"); len(left) > 0 {
		t.Errorf("left %v", left)
	}
}

func TestInstallThatLostAFileIsMadeAgain(t *testing.T) {
	fakeNPM(t, unpack+"touch node_modules/last")
	installs := 0
	for _, lose := range []bool{false, true, false} {
		dir, err := pin.Install(t.Context(), func(string) { installs++ })
		if err == nil && lose {
			err = os.Remove(filepath.Join(dir, "node_modules", "last"))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if installs != 2 {
		t.Errorf("installed %d times", installs)
	}
}
