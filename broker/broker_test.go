package broker_test

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/kafkaparity/kafkaparity/broker"
)

func ping(ctx context.Context, access broker.Access) error {
	franz, err := access.Franz(kgo.RequestRetries(0))
	if err != nil {
		return err
	}
	defer franz.Close()
	return franz.Ping(ctx)
}

func TestKilledNodeReturnsAtItsAddress(t *testing.T) {
	c, err := broker.Start(t.Context(), broker.Options{Nodes: 3, Listeners: broker.Listeners()})
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	expect := func(up bool) {
		t.Helper()
		for _, l := range broker.Listeners() {
			access := c.Access(l)
			access.Brokers = access.Brokers[1:2]
			if err := ping(t.Context(), access); (err == nil) != up {
				t.Errorf("%s: got %v, want up to be %v", l, err, up)
			}
		}
	}
	expect(true)
	if err := c.Kill(1); err != nil {
		t.Fatal(err)
	}
	expect(false)
	if err := c.Restart(t.Context(), 1); err != nil {
		t.Fatal(err)
	}
	expect(true)
}

// tools makes shell scripts the only programs on the path, and returns the temporary folder.
func tools(t *testing.T, scripts map[string]string) (temporary string) {
	t.Helper()
	bin, temporary := t.TempDir(), t.TempDir()
	for name, script := range scripts {
		if err := os.WriteFile(filepath.Join(bin, name), []byte("#!/bin/sh\nPATH='"+os.Getenv("PATH")+"'\n"+script), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Setenv("PATH", bin)
	t.Setenv("TMPDIR", temporary)
	return temporary
}

const goodMaven = "mkdir lib; : > lib/kafka-clients-4.3.1.jar"

func expectEmpty(t *testing.T, dir string) {
	t.Helper()
	if left, err := os.ReadDir(dir); len(left) > 0 || err != nil {
		t.Errorf("left behind: %v %v", left, err)
	}
}

func TestFailureToStartNamesTheCause(t *testing.T) {
	for _, c := range []struct {
		reason, version string
		scripts         map[string]string
		want            string
	}{
		{"a version is not a path", "../4.3.1", nil, "is not a Kafka version"},
		{"no Java", "4.3.1", map[string]string{"mvn": goodMaven}, "needs a JDK"},
		{"no Maven", "4.3.1", map[string]string{"java": ""}, "needs Maven"},
		{"no such release", "9.9.9", map[string]string{"java": "", "mvn": "echo Could not find artifact; exit 1"}, "Could not find artifact"},
		{"no compiler", "4.3.1", map[string]string{"java": "exit 1", "mvn": goodMaven}, "not a JRE"},
		{"the broker dies", "4.3.1", map[string]string{"java": `case "$*" in *" Node "*) echo Address already in use; exit 1; esac`, "mvn": goodMaven}, "Address already in use"},
	} {
		t.Run(c.reason, func(t *testing.T) {
			temporary := tools(t, c.scripts)
			if _, err := broker.Start(t.Context(), broker.Options{Kafka: c.version}); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want an error with %q", err, c.want)
			}
			expectEmpty(t, temporary)
		})
	}
}

func TestInterruptedStartLeavesNothing(t *testing.T) {
	if _, err := exec.LookPath("sleep"); err != nil {
		t.Skip(err)
	}
	pidFile := filepath.Join(t.TempDir(), "pid")
	temporary := tools(t, map[string]string{"mvn": goodMaven, "java": `case "$*" in *" Node "*) echo $$ > '` + pidFile + `'; exec sleep 600; esac`})
	ctx, interrupt := context.WithCancel(t.Context())
	var pid int
	go func() {
		defer interrupt()
		_ = broker.Await(ctx, time.Minute, "the node", func(context.Context) (err error) {
			text, _ := os.ReadFile(pidFile)
			pid, err = strconv.Atoi(strings.TrimSpace(string(text)))
			return err
		})
	}()
	if _, err := broker.Start(ctx, broker.Options{Kafka: "4.3.1"}); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want it cancelled", err)
	}
	if process, _ := os.FindProcess(pid); pid == 0 || process.Signal(syscall.Signal(0)) == nil {
		t.Errorf("process %d is still there", pid)
	}
	expectEmpty(t, temporary)
}
