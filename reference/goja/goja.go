// Package goja runs the unmodified reference in goja, a JavaScript engine written
// in Go, so that cases can be answered with no Node process.
//
// The installed packages are bundled at start-up, and the scripts in host/ stand
// in for the parts of Node that they use. None of it shares code with impl/.
// Where goja and Node disagree, Node is right.
package goja

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
)

const protocolVersion = 1

type greeting struct {
	Protocol int               `json:"protocol"`
	Name     string            `json:"name"`
	Packages map[string]string `json:"packages"`
}

// Serve is a worker for the reference whose node_modules is in dir: it writes a
// greeting, then an observation for each case it reads, until in ends.
//
// It needs a process of its own, under a worker pool. It tunes the garbage
// collector, and a case that needs more than heapMB exits the process.
func Serve(dir string, heapMB int, in io.Reader, out io.Writer) error {
	if heapMB <= 0 {
		return fmt.Errorf("the heap cap is %d MB: want a positive size", heapMB)
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	reference := installation(dir)
	versions, err := reference.versions()
	if err != nil {
		return err
	}
	heap := heapCap(heapMB) << 20
	defer heap.enforce()()
	engine, err := newEngine(reference, heap)
	if err != nil {
		return err
	}
	if err := json.NewEncoder(out).Encode(greeting{protocolVersion, "goja", versions}); err != nil {
		return err
	}
	return answer(engine, in, out)
}

// answer does not buffer its writes, so that a death falls on the first unanswered case.
func answer(engine *engine, in io.Reader, out io.Writer) error {
	cases := bufio.NewReaderSize(in, 1<<16)
	for {
		line, err := cases.ReadString('\n')
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		observation, err := engine.observe(line)
		if err != nil {
			return err
		}
		if _, err := io.WriteString(out, observation+"\n"); err != nil {
			return err
		}
	}
}
