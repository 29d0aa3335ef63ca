package main

import (
	"errors"
	"fmt"
	"maps"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/kafkaparity/kafkaparity/broker/check"
	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/impl/quirk"
	"github.com/kafkaparity/kafkaparity/reference/pin"
)

// addVersion reads the pins only when it is asked, since every command would wait for that.
func addVersion(root *cobra.Command) {
	cobra.AddTemplateFunc("versions", versions)
	root.Version = "unknown"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		root.Version = info.Main.Version
	}
	root.SetVersionTemplate("parity {{.Version}}, " + runtime.Version() + "\n{{versions}}")
}

func versions() (string, error) {
	pins := pin.Versions()
	var err error
	if pins["Apache Kafka"], err = check.PinnedKafka(); err != nil {
		return "", err
	}
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(pins)) {
		fmt.Fprintf(&text, "  %s %s\n", name, pins[name])
	}
	return text.String(), nil
}

// onlySubcommands refuses an argument to a command that takes none but its subcommands' names.
func onlySubcommands(c *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	var names []string
	for _, sub := range c.Commands() {
		names = append(names, sub.Name())
	}
	return fmt.Errorf("unknown command %q for %q%s", args[0], c.CommandPath(), diff.Suggestion(args[0], names))
}

func suggestFlag(c *cobra.Command, err error) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	var names []string
	c.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, "--"+flag.Name) })
	return fmt.Errorf("%w%s", err, diff.Suggestion("--"+unknown.GetSpecifiedName(), names))
}

// completeValues gives shells the values of each flag that has few. Most list them in their help, as `a|b|c`.
func completeValues(c *cobra.Command) {
	c.Flags().VisitAll(func(flag *pflag.Flag) {
		name, _ := pflag.UnquoteUsage(flag)
		values := strings.Split(name, "|")
		switch flag.Name {
		case "suite":
			values = strings.Fields(strings.Trim(fmt.Sprint(diff.Suites()), "[]"))
		case "source-mode":
			values = []string{"avro", "json", "protobuf", "key=avro", "key=json", "key=protobuf"}
		case "quirks":
			values = append([]string{"all", "none"}, quirk.Known.Names()...)
		}
		if len(values) > 1 {
			_ = c.RegisterFlagCompletionFunc(flag.Name, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)) // the flag exists
		}
	})
	for _, sub := range c.Commands() {
		completeValues(sub)
	}
}
