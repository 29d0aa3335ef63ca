package worker

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/kafkaparity/kafkaparity/diff"
)

const protocolVersion = 1

// errorLine finds an uncaught error among the source lines and frames that runtimes print around it.
var errorLine = regexp.MustCompile(`(?m)^\[?[\w.: ]*(?:Error|ERROR)\b(?: \[\w+\])?:.*`)

// A process is one worker.
type process struct {
	name     string
	command  *exec.Cmd
	stdin    io.WriteCloser
	lines    bytes.Buffer // on their way to stdin
	pipe     io.Closer    // under stdout
	stdout   *bufio.Reader
	stderr   head
	identity diff.Identity
	timeout  time.Duration
	heapMB   int
}

// head keeps the start of what is written to it.
type head struct{ kept []byte }

func (h *head) Write(p []byte) (int, error) {
	const most = 8 << 10
	h.kept = append(h.kept, p[:min(len(p), most-len(h.kept))]...)
	return len(p), nil
}

func startProcess(ctx context.Context, program Program, timeout time.Duration, heapMB int) (*process, error) {
	w := &process{name: program.Name, timeout: timeout, heapMB: heapMB}
	// The worker outlives this call's context; exchange and stop end it.
	w.command = exec.CommandContext(context.WithoutCancel(ctx), program.Path, program.Args(heapMB)...)
	w.command.Dir, w.command.Stderr, w.command.WaitDelay = program.Dir, &w.stderr, time.Second
	w.command.Env = append(os.Environ(), program.Env...)
	w.command.SysProcAttr = workerAttributes()
	stdout, err := w.command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	w.pipe, w.stdout = stdout, bufio.NewReaderSize(stdout, 1<<19)
	if w.stdin, err = w.command.StdinPipe(); err != nil {
		return nil, err
	}
	widen(stdout)
	widen(w.stdin)
	if err := w.command.Start(); err != nil {
		return nil, fmt.Errorf("starting %s: %w", program.Name, err)
	}
	if err := w.greet(ctx); err != nil {
		w.kill()
		if program.Dir == "" {
			return nil, fmt.Errorf("%s does not start: %w (%s)", program.Name, err, w.lastWords())
		}
		return nil, fmt.Errorf("the reference in %s does not start on %s: %w (%s)", program.Dir, program.Name, err, w.lastWords())
	}
	return w, nil
}

// greet reads the greeting and tries a trivial case, so that a worker that
// could answer nothing is not mistaken for one that each case kills.
func (w *process) greet(ctx context.Context) error {
	const patience = 30 * time.Second
	var greeting struct {
		Protocol int `json:"protocol"`
		diff.Identity
	}
	watchdog := time.AfterFunc(patience, w.kill)
	defer context.AfterFunc(ctx, w.kill)()
	line, err := w.stdout.ReadBytes('\n')
	if !watchdog.Stop() {
		return fmt.Errorf("no greeting within %v", patience)
	}
	if err != nil {
		return fmt.Errorf("no greeting: %w", cmp.Or(ctx.Err(), err))
	}
	if err := diff.Unmarshal(line, &greeting); greeting.Protocol > protocolVersion {
		return fmt.Errorf("it speaks protocol %d, and this release %d", greeting.Protocol, protocolVersion)
	} else if err != nil {
		return fmt.Errorf("its first line, %.200q, is not a greeting: %w", line, err)
	}
	if greeting.Protocol != protocolVersion || greeting.Name == "" {
		return fmt.Errorf("its greeting, %.200q, needs a protocol and a name", line)
	}
	if err := greeting.Can.Check(); err != nil {
		return err
	}
	w.identity = greeting.Identity
	trivial := diff.Case{Suite: diff.Consumer, Event: `{"records":{"t-0":[{"value":"YQ=="}]}}`, Reads: []diff.Read{diff.ReadValue}}
	_, death, err := w.exchange(ctx, []*diff.Case{&trivial}, make([]diff.Observation, 1))
	if death != "" {
		return fmt.Errorf("it %s on a trivial case", death)
	}
	return err
}

// exchange sends cases without waiting for answers, and reads as many as come.
// After a death or an error the process is gone.
func (w *process) exchange(ctx context.Context, cases []*diff.Case, into []diff.Observation) (answered int, death diff.Death, err error) {
	sent := make(chan error, 1)
	go func() { sent <- w.send(cases) }()
	defer context.AfterFunc(ctx, w.kill)()
	var timedOut atomic.Bool
	watchdog := time.AfterFunc(w.timeout, func() {
		timedOut.Store(true)
		w.kill()
	})
	defer watchdog.Stop()
	for ; answered < len(cases); answered++ {
		const bytesPerTimeout = 2 << 20
		watchdog.Reset(w.timeout * time.Duration(1+cases[answered].Size()/bytesPerTimeout))
		line, readErr := w.readLine()
		if readErr != nil {
			death = diff.Crashed
			break
		}
		into[answered].Steps = slices.Grow(into[answered].Steps, bytes.Count(line, []byte(`{"at":`))) // only a guess, to save growing
		if err = diff.Unmarshal(line, &into[answered]); err != nil {
			err = fmt.Errorf("what %s answered to case %q is not an observation: %s", w.name, cases[answered].Name, diff.Verbatim(fmt.Sprintf("%.100q: %v", line, err)))
			break
		}
	}
	if answered == len(cases) && ctx.Err() == nil {
		return answered, "", <-sent
	}
	w.kill()
	_ = w.command.Wait() // lastWords reports how it ended
	switch sendErr := <-sent; {
	case ctx.Err() != nil:
		return answered, "", ctx.Err()
	case sendErr != nil:
		return answered, "", sendErr
	case timedOut.Load():
		death = diff.TimedOut
	case bytes.Contains(w.stderr.kept, []byte("heap out of memory")), bytes.Contains(w.stderr.kept, []byte("invalid size error")):
		death = diff.HeapExhausted
	}
	return answered, death, err
}

// readLine returns a line that lasts until the next read.
func (w *process) readLine() ([]byte, error) {
	line, err := w.stdout.ReadSlice('\n')
	if !errors.Is(err, bufio.ErrBufferFull) {
		return line, err
	}
	line = slices.Clone(line)
	rest, err := w.stdout.ReadBytes('\n')
	return append(line, rest...), err
}

// send fails only on a case that cannot be written down: the reader notices a dead worker.
func (w *process) send(cases []*diff.Case) error {
	const enough = 1 << 16 // for one write
	for i, c := range cases {
		asked := *c
		asked.Encoded = nil
		if err := diff.MarshalLine(&w.lines, &asked); err != nil {
			w.kill()
			return fmt.Errorf("case %q: %w", c.Name, err)
		}
		if w.lines.Len() >= enough || i == len(cases)-1 {
			_, _ = w.stdin.Write(w.lines.Bytes())
			w.lines.Reset()
		}
	}
	return nil
}

// kill also ends what a wrapper such as `sh -c` has started, which would hold the pipe open.
func (w *process) kill() {
	// Once the process has been waited for, its id may be another's.
	if w.command.Process.Kill() == nil {
		killGroup(w.command.Process)
	}
	_ = w.pipe.Close()
}

// stop lets an idle worker leave by itself, so that it can write its coverage.
func (w *process) stop() {
	_ = w.stdin.Close()
	defer time.AfterFunc(w.timeout, w.kill).Stop()
	_ = w.command.Wait()
}

// lastWords says how a killed or dead worker ended.
func (w *process) lastWords() string {
	if w.command.ProcessState == nil {
		_ = w.command.Wait()
	}
	words := w.command.ProcessState.String()
	said := strings.TrimSpace(string(w.stderr.kept))
	if line := errorLine.FindString(said); line != "" {
		said = line
	} else {
		said = said[strings.LastIndexByte(said, '\n')+1:]
	}
	if said == "" {
		return words
	}
	return fmt.Sprintf("%s: %.300s", words, diff.Printable(said))
}
