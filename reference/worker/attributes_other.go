//go:build !linux

package worker

import (
	"io"
	"os"
	"syscall"
)

func widen(io.Closer) {}

// Elsewhere a worker leaves when its standard input closes.
func workerAttributes() *syscall.SysProcAttr { return nil }

func killGroup(*os.Process) {}
