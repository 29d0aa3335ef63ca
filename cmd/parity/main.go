// Command parity runs the Go Kafka consumer beside Powertools for TypeScript and
// reports every divergence.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/kafkaparity/kafkaparity/diff"
)

func main() { os.Exit(execute()) }

// An exit ends the program with a status other than bad usage, and says why if err is set.
type exit struct {
	code int
	err  error
}

func (e exit) Error() string { return fmt.Sprint(e.err) }

// A watchedWriter remembers a failure, so that no command exits with 0 when its output was lost.
type watchedWriter struct {
	io.Writer
	err error
}

func (w *watchedWriter) Write(p []byte) (int, error) {
	n, err := w.Writer.Write(p)
	if err != nil {
		w.err = err
	}
	return n, err
}

// interruptible is for a command that has something to save when it is told to
// stop. A second signal ends the program at once, as the first does any other command.
func interruptible(c *cobra.Command) context.Context {
	ctx, stop := signal.NotifyContext(c.Context(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx
}

func execute() int {
	root := &cobra.Command{
		Use:   "parity",
		Short: "Run the Go Kafka consumer beside Powertools for TypeScript, and report every divergence",
		Long: `Run the Go Kafka consumer beside Powertools for TypeScript, and report every divergence.

Exit codes:
  0  nothing unexplained
  1  findings, a stale ledger entry or capture, or a record that failed to decode
  2  bad usage or input
  3  incomplete: an oracle is missing or died, or nothing was compared`,
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.AddCommand(runCommand(), checkCommand(), decodeCommand(), fuzzCommand(), captureCommand(), reportCommand(), triageCommand(), gateCommand(),
		brokerCommand(), kafkaCommand(), gojaCommand())
	addVersion(root)
	completeValues(root)
	root.SetFlagErrorFunc(suggestFlag)
	if len(os.Args) < 2 {
		root.PrintErr(root.UsageString())
		return diff.ExitUsage
	}
	stdout := &watchedWriter{Writer: os.Stdout}
	root.SetOut(stdout)
	err := root.Execute()
	if _, said := errors.AsType[exit](err); stdout.err != nil && !said {
		err = exit{diff.ExitIncomplete, stdout.err}
	}
	if err == nil {
		return diff.ExitClean
	}
	ending, ok := errors.AsType[exit](err)
	if !ok {
		ending = exit{diff.ExitUsage, err}
	}
	if ending.err != nil {
		fmt.Fprintln(os.Stderr, "parity:", ending.err)
	}
	return ending.code
}
