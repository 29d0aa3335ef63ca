//go:build !linux

package node

import "syscall"

// Elsewhere a worker leaves when its standard input closes.
func workerAttributes() *syscall.SysProcAttr { return nil }
