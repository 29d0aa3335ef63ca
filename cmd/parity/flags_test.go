package main

import (
	"slices"
	"testing"
)

func TestGivenFlagsCanBeGivenAgain(t *testing.T) {
	first, again := checkCommand(), checkCommand()
	if err := first.ParseFlags([]string{"--bootstrap-only", "--timeout", "5s"}); err != nil {
		t.Fatal(err)
	}
	args := given(first, connectionFlags())
	if err := again.ParseFlags(args); err != nil || again.Flags().NArg() > 0 || !slices.Equal(given(again, connectionFlags()), args) {
		t.Errorf("%q leaves the arguments %q: %v", args, again.Flags().Args(), err)
	}
}
