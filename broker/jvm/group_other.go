//go:build !unix

package jvm

import "syscall"

func ownGroup() *syscall.SysProcAttr { return nil }
