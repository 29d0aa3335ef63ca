//go:build !linux

package worker

import "syscall"

// Elsewhere a worker leaves when its standard input closes.
func workerAttributes() *syscall.SysProcAttr { return nil }
