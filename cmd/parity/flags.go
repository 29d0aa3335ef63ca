package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/impl/codec/frame"
	"github.com/kafkaparity/kafkaparity/impl/quirk"
	"github.com/kafkaparity/kafkaparity/internal/input"
	"github.com/kafkaparity/kafkaparity/internal/project"
)

// flags holds the flags that commands share. Each command adds the groups that it takes.
type flags struct {
	suites                    []string
	oracle, reference         string
	out                       string
	quirks                    quirk.Set
	key, value, framing       string
	subject, pbjs, projectDir string
	keepOwn                   bool
	candidates                []string
	// project is set once comparison has read it.
	project *project.Project
}

func (f *flags) addSuite(c *cobra.Command) {
	c.Flags().StringSliceVar(&f.suites, "suite", nil, fmt.Sprintf("only the suites `NAME,...`, of %v", diff.Suites()))
}

func (f *flags) addOracle(c *cobra.Command) {
	c.Flags().StringVar(&f.oracle, "oracle", "auto", "the reference to ask: `auto|node|goja|captured`")
	c.Flags().StringVar(&f.reference, "reference", "", "use the node_modules in `DIR` as it stands, in place of the pin")
}

func (f *flags) addQuirks(c *cobra.Command) {
	c.Flags().TextVar(&f.quirks, "quirks", quirk.None, "the reference's defects to reproduce: `all|none|NAME,...`")
}

func (f *flags) addComparison(c *cobra.Command) {
	f.addOracle(c)
	f.addOwn(c)
	f.addSubject(c)
	f.addOut(c)
}

func (f *flags) addOut(c *cobra.Command) {
	c.Flags().StringVar(&f.out, "out", "", "write the report in every format, and the cases that fuzzing finds, in `DIR`")
}

func (f *flags) addProject(c *cobra.Command) {
	c.Flags().StringVar(&f.projectDir, "project", project.DefaultDir, "the `DIR` of your own cases, ledger and pin")
}

// addOwn adds the flags for what is the user's own.
func (f *flags) addOwn(c *cobra.Command) {
	f.addProject(c)
	c.Flags().StringVar(&f.pbjs, "pbjs", "", "give the reference its Protobuf decoders from `FILE`, which pbjs generated")
}

func (f *flags) addKeepPayloads(c *cobra.Command) {
	c.Flags().BoolVar(&f.keepOwn, "keep-payloads", false, "put the values of your project's events in the saved report too")
}

func (f *flags) addSubject(c *cobra.Command) {
	c.Flags().StringVar(&f.subject, "subject", "", "compare the program that `COMMAND` starts, in place of Go")
}

// chosenSuites reads --suite. An outside subject has only those of the consumer.
func (f *flags) chosenSuites() ([]diff.Suite, error) {
	if f.subject != "" {
		return f.consumerSuites("--subject")
	}
	return diff.ParseSuites(f.suites)
}

// consumerSuites reads --suite for something that has only the consumer's, and refuses any other.
func (f *flags) consumerSuites(taker string) ([]diff.Suite, error) {
	suites, err := diff.ParseSuites(f.suites)
	if len(f.suites) > 0 && slices.ContainsFunc(suites, diff.Suite.Apart) {
		return nil, fmt.Errorf("%s takes only the suites %v", taker, diff.ConsumerSuites())
	}
	return diff.OnlyConsumer(suites), err
}

func (f *flags) addFields(c *cobra.Command) {
	c.Flags().StringVar(&f.key, "key", "text", "how to read keys: a `SPEC`, as for --value")
	c.Flags().StringVar(&f.value, "value", "text", "how to read values: `SPEC` is text, json, avro:FILE.avsc or protobuf:FILE.proto:pkg.Message")
	c.Flags().StringVar(&f.framing, "framing", "", "the header before Avro payloads: `confluent|glue` (for JSON and Protobuf it is detected)")
}

func (f *flags) fields() (key, value diff.Field, err error) {
	framing, err := frame.ParseFormat(f.framing)
	if err != nil {
		return key, value, err
	}
	if key, err = input.Field(f.key, framing); err != nil {
		return key, value, fmt.Errorf("--key: %w", err)
	}
	if value, err = input.Field(f.value, framing); err != nil {
		return key, value, fmt.Errorf("--value: %w", err)
	}
	key.Generated, value.Generated = f.pbjs != "" && key.Type == "protobuf", f.pbjs != "" && value.Type == "protobuf"
	if f.pbjs != "" && !key.Generated && !value.Generated {
		return key, value, errors.New("--pbjs needs --key or --value protobuf:FILE.proto:pkg.Message, which is what Go decodes with")
	}
	return key, value, nil
}

// engineFlags are those that say what is compared with what.
func engineFlags() []string {
	return []string{"oracle", "reference", "quirks", "subject", "candidate", "pbjs", "project"}
}

// given returns those of the named flags that were given, as arguments.
func given(c *cobra.Command, names []string) (args []string) {
	c.Flags().Visit(func(flag *pflag.Flag) {
		if !slices.Contains(names, flag.Name) {
			return
		}
		// A switch would leave the word after it as an argument.
		if flag.NoOptDefVal != "" {
			args = append(args, "--"+flag.Name+"="+flag.Value.String())
			return
		}
		values := []string{flag.Value.String()}
		if several, ok := flag.Value.(pflag.SliceValue); ok {
			values = several.GetSlice()
		}
		for _, value := range values {
			args = append(args, "--"+flag.Name, value)
		}
	})
	return args
}
