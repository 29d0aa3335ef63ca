package main

import (
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/impl/kql/sqldriver"
	"github.com/kafkaparity/kafkaparity/internal/mcpserver"
)

func kafkaMCPCommand() *cobra.Command {
	var (
		f       flags
		conn    connection
		options mcpserver.Options
	)
	c := &cobra.Command{
		Use:     "mcp",
		Short:   "Serve a cluster's topics as tables over the Model Context Protocol, on standard input and output",
		Example: "  parity kafka mcp --properties client.properties",
		Args:    cobra.NoArgs,
		RunE: func(c *cobra.Command, _ []string) (err error) {
			if options.Decoder, err = f.decoder(); err != nil {
				return err
			}
			cluster, err := conn.open()
			if err != nil {
				return err
			}
			defer cluster.Close()
			db := sqldriver.OpenDB(cluster)
			defer db.Close()
			if err := mcpserver.New(db, options).Run(c.Context(), &mcp.StdioTransport{}); err != nil {
				return exit{diff.ExitIncomplete, err}
			}
			return nil
		},
	}
	c.Flags().BoolVar(&options.AllowWrites, "allow-writes", false, "let execute_query run PRODUCE")
	conn.addFlags(c)
	f.addFields(c)
	return c
}
