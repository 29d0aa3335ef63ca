// Package node runs the unmodified reference in long-lived Node processes.
package node

import (
	"fmt"

	"github.com/kafkaparity/kafkaparity/reference/script"
	"github.com/kafkaparity/kafkaparity/reference/worker"
)

// Program is a worker for the reference whose node_modules is in dir. It runs
// the node that is on PATH.
func Program(dir string) worker.Program {
	return worker.Program{
		Name: "Node",
		Path: "node",
		Dir:  dir,
		Args: func(heapMB int) []string {
			return []string{fmt.Sprint("--max-old-space-size=", heapMB), "--min-semi-space-size=16", "-e", script.Worker()}
		},
		// The user's preloads and module paths would change what is loaded.
		Env: []string{"NODE_OPTIONS=", "NODE_PATH="},
	}
}
