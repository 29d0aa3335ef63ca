package main

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestParityDocIsFresh(t *testing.T) {
	var fresh strings.Builder
	if err := write(t.Context(), &fresh); err != nil {
		t.Fatal(err)
	}
	committed, err := os.ReadFile("../../PARITY.md")
	if err != nil {
		t.Fatal(err)
	}
	if changes := cmp.Diff(string(committed), fresh.String()); changes != "" {
		t.Errorf("PARITY.md is stale: run `make generate` (-committed +fresh):\n%s", changes)
	}
}
