package worker

import (
	"io"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// widen lets a pipe hold a whole batch, so that a worker does not wait while Go's threads are busy.
func widen(pipe io.Closer) {
	if raw, err := pipe.(*os.File).SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { _, _ = unix.FcntlInt(fd, unix.F_SETPIPE_SZ, 1<<20) }) // only speed depends on it
	}
}

// workerAttributes end a worker with its parent even while it spins, and keep a
// terminal's Ctrl-C from looking like a crash.
func workerAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL, Setpgid: true}
}

func killGroup(leader *os.Process) { _ = syscall.Kill(-leader.Pid, syscall.SIGKILL) } // it may be empty
