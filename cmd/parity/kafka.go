package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/impl/kql"
	"github.com/kafkaparity/kafkaparity/internal/input"
	"github.com/kafkaparity/kafkaparity/internal/query"
)

func kafkaCommand() *cobra.Command {
	var (
		f      flags
		conn   connection
		format string
	)
	c := &cobra.Command{
		Use:   "kafka STATEMENT",
		Short: "Run a KafkaQL statement on a cluster (- is standard input)",
		Long: "Run a KafkaQL statement on a cluster (- is standard input).\n\n" + query.Grammar + `

The statement for the next page goes to standard error. Each connection flag has
an environment variable, such as PARITY_BROKERS and PARITY_SECURITY_PROTOCOL.`,
		Example: `  parity kafka --brokers HOST:9092 'SHOW TOPICS'
  parity kafka --brokers HOST:9092 'CONSUME orders LIMIT 10' --value avro:order.avsc
  parity kafka --properties client.properties --format json 'CONSUME orders FROM OLDEST LIMIT ALL' > orders.jsonl`,
		RunE: func(c *cobra.Command, args []string) error {
			statement, err := readStatement(c, args)
			if err != nil {
				return err
			}
			printer := query.Printer{Out: c.OutOrStdout()}
			if printer.Format, err = query.ParseFormat(format); err != nil {
				return err
			}
			if printer.Decoder, err = f.decoder(); err != nil {
				return err
			}
			cluster, err := conn.open()
			if err != nil {
				return err
			}
			defer cluster.Close()
			result, err := printer.Run(c.Context(), cluster, statement)
			return concludeQuery(c, result, err)
		},
	}
	c.Flags().StringVar(&format, "format", "table", "how to print rows: `table|json|csv`")
	conn.addFlags(c)
	f.addFields(c)
	c.AddCommand(kafkaMCPCommand())
	return c
}

func readStatement(c *cobra.Command, args []string) (kql.Statement, error) {
	if len(args) == 0 {
		return nil, errors.New("give a statement, such as 'SHOW TOPICS'; --help lists them")
	}
	// The shell has split these and taken their quotes, so joining them could change a message.
	if len(args) > 1 {
		return nil, fmt.Errorf("give the statement as one argument, in quotes, not as %d", len(args))
	}
	if args[0] != "-" {
		return kql.Parse(args[0])
	}
	text, err := input.Text(args[0], c.InOrStdin())
	if err != nil {
		return nil, err
	}
	return kql.Parse(string(text))
}

func (f *flags) decoder() (query.Decoder, error) {
	key, value, err := f.fields()
	if err != nil {
		return query.Decoder{}, err
	}
	return query.NewDecoder(key, value)
}

// concludeQuery prints what is not rows, and picks the exit status.
func concludeQuery(c *cobra.Command, result query.Result, err error) error {
	for _, note := range result.Notes {
		c.PrintErrln("parity:", note)
	}
	if result.Next != "" {
		// A script gets the statement alone.
		if term.IsTerminal(int(os.Stderr.Fd())) {
			c.PrintErr("next page: ")
		}
		c.PrintErrln(result.Next)
	}
	if _, inStatement := errors.AsType[*kql.Error](err); inStatement {
		return err
	}
	switch {
	case err != nil:
		return exit{diff.ExitIncomplete, errors.New(diff.Printable(strings.ReplaceAll(err.Error(), "\n", "; ")))}
	case result.Undecoded > 0:
		return exit{diff.ExitFindings, fmt.Errorf("%d of %d rows failed to decode, and are shown as they are; the first: %s",
			result.Undecoded, result.Rows, diff.Printable(result.FirstFailure.Error()))}
	}
	return nil
}
