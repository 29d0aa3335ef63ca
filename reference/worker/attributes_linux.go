package worker

import "syscall"

// workerAttributes end a worker with its parent even while it spins, and keep a
// terminal's Ctrl-C from looking like a crash.
func workerAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL, Setpgid: true}
}
