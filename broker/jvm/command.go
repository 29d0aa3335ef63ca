package jvm

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// quickStart trades peak speed for a JVM that starts soon and stays small.
var quickStart = []string{"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xms128m", "-Xmx1g"}

// Command returns a command that runs a class with the release's jars at hand.
// It writes nothing outside dir, and is out of reach of a terminal's Ctrl-C, so
// that its owner decides when it ends.
func (r *Release) Command(ctx context.Context, dir, class string, args ...string) *exec.Cmd {
	options := []string{
		"-cp", filepath.Join(r.dir, "classes") + string(os.PathListSeparator) + r.jars(),
		"-Djava.io.tmpdir=" + dir, "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn", "-Dorg.slf4j.simpleLogger.showDateTime=true",
		class,
	}
	command := exec.CommandContext(ctx, r.java, slices.Concat(quickStart, options, args)...)
	command.Dir, command.SysProcAttr = dir, ownGroup()
	return command
}

func (r *Release) jars() string {
	var jars []string
	files, _ := os.ReadDir(filepath.Join(r.dir, "lib")) // with none, Java says which class it lacks
	for _, file := range files {
		jars = append(jars, filepath.Join(r.dir, "lib", file.Name()))
	}
	return strings.Join(jars, string(os.PathListSeparator))
}

// Run runs a command that was made with ctx. An error ends with the last of what it printed.
func Run(ctx context.Context, command *exec.Cmd) error {
	command.WaitDelay = time.Second
	if output, err := command.CombinedOutput(); err != nil {
		return cmp.Or(ctx.Err(), fmt.Errorf("%w\n%s", err, Tail(output)))
	}
	return nil
}

// Tail returns the last lines of a program's log, less the stack frames that would crowd out its messages.
func Tail(log []byte) string {
	const most = 20
	lines := slices.DeleteFunc(strings.Split(strings.TrimSpace(string(log)), "\n"), func(line string) bool {
		return strings.HasPrefix(line, "\tat ") || strings.HasPrefix(line, "\t... ")
	})
	return "    " + strings.Join(lines[max(0, len(lines)-most):], "\n    ")
}
