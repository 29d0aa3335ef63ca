// Command gojaworker answers cases with the reference running in goja. Like
// Node's worker, it runs in the folder that holds node_modules.
//
//	gojaworker HEAP_MB
package main

import (
	"fmt"
	"os"
	"strconv"

	"github.com/kafkaparity/kafkaparity/reference/goja"
)

func main() {
	if len(os.Args) != 2 {
		usage()
	}
	heapMB, err := strconv.Atoi(os.Args[1])
	if err != nil {
		usage()
	}
	if err := goja.Serve(".", heapMB, os.Stdin, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "Error:", err) // the pool quotes the first line with this word
		os.Exit(1)
	}
}

func usage() {
	fmt.Fprintln(os.Stderr, "usage: gojaworker HEAP_MB")
	os.Exit(2)
}
