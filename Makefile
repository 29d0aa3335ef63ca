GOLANGCI_LINT := github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0

.PHONY: test lint generate

# Needs Go, a C compiler for the race detector, Node and npm. It installs the reference itself.
test:
	CGO_ENABLED=0 go build ./...
	go test -race ./...

lint:
	go vet ./...
	go run $(GOLANGCI_LINT) run

# After a change to the corpus, the ledger or the pin.
generate:
	go run ./cmd/parity capture
	go run ./internal/paritydoc > PARITY.md.new && mv PARITY.md.new PARITY.md || { rm PARITY.md.new; exit 1; }
