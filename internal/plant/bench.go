package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kafkaparity/kafkaparity/corpus"
	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz/faults"
	"github.com/kafkaparity/kafkaparity/reference/coverage"
	"github.com/kafkaparity/kafkaparity/reference/pin"
)

// A bench is a scratch folder with a copy of the reference and a clean parity.
type bench struct {
	dir, reference, clean string
}

var errNoBuild = errors.New("it does not compile")

func newBench(ctx context.Context) (*bench, error) {
	installed, err := pin.Install(ctx, func(dir string) { log.Print("installing the reference into ", dir) })
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "faults")
	if err != nil {
		return nil, err
	}
	b := &bench{dir, filepath.Join(dir, "reference"), filepath.Join(dir, "clean")}
	if err := os.CopyFS(b.reference, os.DirFS(installed)); err != nil {
		return nil, err
	}
	return b, build(ctx, b.clean)
}

func build(ctx context.Context, binary string, flags ...string) error {
	args := slices.Concat([]string{"build", "-ldflags=-s -w", "-o", binary}, flags, []string{"./cmd/parity"})
	if output, err := exec.CommandContext(ctx, "go", args...).CombinedOutput(); err != nil {
		return errors.Join(ctx.Err(), fmt.Errorf("%w: %s", errNoBuild, output))
	}
	return nil
}

func (b *bench) path(file string) string {
	if strings.HasPrefix(file, "impl/") {
		return file
	}
	return filepath.Join(b.reference, "node_modules", file)
}

func (b *bench) read(file string) (string, error) {
	text, err := os.ReadFile(b.path(file))
	return string(text), err
}

// candidates returns the rare faults, and then the mechanical ones in the seed's order.
func (b *bench) candidates(ctx context.Context, catalogue faults.Catalogue, random *rand.Rand) ([]faults.Fault, error) {
	rare, err := catalogue.RareFaults(random, b.read)
	if err != nil {
		return nil, err
	}
	mechanical, err := b.inReference(ctx)
	if err != nil {
		return nil, err
	}
	own, err := b.inImplementation(ctx)
	mechanical = append(mechanical, own...)
	random.Shuffle(len(mechanical), func(i, j int) { mechanical[i], mechanical[j] = mechanical[j], mechanical[i] })
	return append(rare, mechanical...), err
}

// inImplementation derives faults in the functions that the suites' fixed cases enter. That leaves
// out what no engine calls, such as the client, and keeps each branch that those cases miss.
func (b *bench) inImplementation(ctx context.Context) (found []faults.Fault, err error) {
	covering, counts := filepath.Join(b.dir, "covering"), filepath.Join(b.dir, "counts")
	if err := errors.Join(os.Mkdir(counts, 0o755), build(ctx, covering, "-cover")); err != nil {
		return nil, err
	}
	run := b.command(ctx, covering, "run", "--suite", consumerSuites+",wire")
	run.Env = append(os.Environ(), "GOCOVERDIR="+counts)
	if output, err := run.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("a clean copy must pass: %w\n%s", err, output)
	}
	functions, err := exec.CommandContext(ctx, "go", "tool", "covdata", "func", "-i", counts).Output()
	if err != nil {
		return nil, err
	}
	entered := map[string][]int{}
	for _, m := range coveredFunction.FindAllStringSubmatch(string(functions), -1) {
		file, function, percent := m[1], m[3], m[4]
		// Switches and file loading are no part of reading a record, and a message's defaults are not on the wire.
		if line, _ := strconv.Atoi(m[2]); percent != "0.0" && !strings.Contains(file, "quirk") && !strings.Contains(file, "protofile") && !strings.HasSuffix(function, ".defaults") {
			entered[file] = append(entered[file], line)
		}
	}
	for _, file := range slices.Sorted(maps.Keys(entered)) {
		source, err := b.read(file)
		if err != nil {
			return nil, err
		}
		isCode, err := faults.GoCode(source, entered[file])
		if err != nil {
			return nil, err
		}
		found = append(found, faults.Mechanical(file, source, isCode)...)
	}
	return found, nil
}

var coveredFunction = regexp.MustCompile(`(?m)/(impl/\S+\.go):(\d+):\s+(\S+)\s+([\d.]+)%$`)

// inReference derives faults in the read paths' code that an event can reach.
func (b *bench) inReference(ctx context.Context) (found []faults.Fault, err error) {
	text, err := corpus.Coverage()
	if err != nil {
		return nil, err
	}
	scopes, err := coverage.ReadScopes(text)
	if err != nil {
		return nil, err
	}
	files, err := coverage.Measure(ctx, b.reference, corpus.Cases(diff.ConsumerSuites()), scopes)
	for i, file := range files {
		found = append(found, faults.Mechanical(scopes[i].File, file.Source, faults.WithoutComments(file.Source, file.Reached))...)
	}
	return found, err
}

// plant returns the parity to run against the fault. One in Go is a build
// overlay, so the checkout is never touched.
func (b *bench) plant(ctx context.Context, f faults.Fault) (parity string, undo func() error, err error) {
	if !f.InGo() {
		original, err := b.read(f.File)
		if err != nil {
			return "", nil, err
		}
		write := func(text string) error { return os.WriteFile(b.path(f.File), []byte(text), 0o644) }
		return b.clean, func() error { return write(original) }, write(f.Source)
	}
	faulty, overlay, binary := filepath.Join(b.dir, "faulty.go"), b.overlay(), filepath.Join(b.dir, "faulty")
	replacements, err := json.Marshal(map[string]map[string]string{"Replace": {f.File: faulty}})
	if err = errors.Join(err, os.WriteFile(faulty, []byte(f.Source), 0o644), os.WriteFile(overlay, replacements, 0o644)); err != nil {
		return "", nil, err
	}
	return binary, func() error { return nil }, build(ctx, binary, "-overlay", overlay)
}

func (b *bench) command(ctx context.Context, parity string, args ...string) *exec.Cmd {
	return capped(ctx, parity, append(args, "--oracle", "node", "--reference", b.reference, "--out", filepath.Join(b.dir, "out"))...)
}

// capped runs a program with its memory capped, since a fault can make a loop that only allocates.
func capped(ctx context.Context, program string, args ...string) *exec.Cmd {
	return exec.CommandContext(ctx, "sh", append([]string{"-c", `ulimit -d 4000000; exec "$0" "$@"`, program}, args...)...)
}

// blatant reports whether ordinary cases show the fault, which makes it no test of a fuzzer.
func (b *bench) blatant(ctx context.Context, parity, ordinary string) bool {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	return b.command(ctx, parity, "run", "--case", ordinary).Run() != nil
}

// shownBy returns which other check fails on the fault in hand, as proof that it changes behaviour, or "".
func (b *bench) shownBy(ctx context.Context, parity string, f faults.Fault) string {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()
	if failed(b.command(ctx, parity, "run", "--suite", placeOf(f).suites)) {
		return "the corpus"
	}
	if f.InGo() && b.failsItsTests(ctx, f) {
		return "a unit test"
	}
	return ""
}

// requireTest is for a fault that no oracle can show: its package's tests must pass without it, and fail with it.
func (b *bench) requireTest(ctx context.Context, f faults.Fault) error {
	if output, err := capped(ctx, "go", "test", "-vet=off", "./"+path.Dir(f.File)).CombinedOutput(); err != nil {
		return fmt.Errorf("its package's tests fail without it: %w\n%s", err, output)
	}
	if _, _, err := b.plant(ctx, f); err != nil {
		return err
	}
	if !b.failsItsTests(ctx, f) {
		return errors.New("it has no oracle, and no test of its package shows it")
	}
	return nil
}

// failsItsTests runs the tests of the package that the fault in hand is in.
func (b *bench) failsItsTests(ctx context.Context, f faults.Fault) bool {
	return failed(capped(ctx, "go", "test", "-vet=off", "-timeout=30s", "-overlay", b.overlay(), "./"+path.Dir(f.File)))
}

func failed(check *exec.Cmd) bool {
	exit, ok := errors.AsType[*exec.ExitError](check.Run())
	return ok && exit.ExitCode() == diff.ExitFindings
}

func (b *bench) overlay() string { return filepath.Join(b.dir, "overlay.json") }

// search returns the time from starting parity to its first confirmed finding.
func (b *bench) search(ctx context.Context, parity, suites string, blindly bool) (time.Duration, error) {
	running, stop := context.WithCancel(ctx)
	defer stop()
	command := b.command(running, parity, "fuzz", "--seed", fmt.Sprint(*seed), "--suite", suites, "--time", patience.String(), fmt.Sprint("--blind=", blindly))
	var output strings.Builder
	command.Stdout = &output
	stderr, err := command.StderrPipe()
	if err != nil {
		return 0, err
	}
	started := time.Now()
	if err := command.Start(); err != nil {
		return 0, err
	}
	took := never
	for lines := bufio.NewScanner(stderr); took == never && lines.Scan(); {
		// Running out of memory or stack is a finding too, if a crude one.
		if strings.HasPrefix(lines.Text(), "found ") || strings.HasPrefix(lines.Text(), "fatal error: ") {
			took = time.Since(started)
			stop()
		}
	}
	if err := command.Wait(); ctx.Err() != nil || err != nil && took == never {
		return 0, errors.Join(ctx.Err(), fmt.Errorf("%w\n%s", err, &output))
	}
	if took > *patience {
		return never, nil
	}
	return took, nil
}
