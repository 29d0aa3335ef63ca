GOLANGCI_LINT := github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.16.0

MODULE := github.com/kafkaparity/kafkaparity
# Modules of their own, so that their dependencies never reach users.
NESTED := examples/lambda bench
FUZZTIME ?= 2m
# The pinned release of Apache Kafka is the one whose answers are captured.
KAFKA ?= $(shell sed -n '1s/.*"Kafka":"\([^"]*\)".*/\1/p' corpus/captured/broker.jsonl)

.PHONY: test test-live test-python lint generate generate-live fuzz faults adopt bench dist

# Needs Go, a C compiler for the race detector, Node and npm. It installs the reference itself.
test:
	CGO_ENABLED=0 go build -trimpath ./...
	go test -race ./...
	for module in $(NESTED); do (cd $$module && go test ./...) || exit 1; done

# Needs a JDK and Maven, and installs Apache Kafka itself.
test-live:
	go run ./cmd/parity broker check --kafka $(KAFKA) --nodes 3 --faults 20
	go run ./cmd/parity broker check --kafka 4.4.0
	go test -tags live -count 1 -run '^TestLive' ./broker ./cmd/parity

# The Python subject: it reads Avro and Protobuf as the reference does, and raises on JSON that does not parse.
PYTHON_SUBJECT := --subject 'out/venv/bin/python examples/python/adapter.py'
test-python:
	python3 -m venv out/venv && out/venv/bin/pip install --quiet -r examples/python/requirements.txt
	go run ./cmd/parity run $(PYTHON_SUBJECT) --case avro/unions
	go run ./cmd/parity run $(PYTHON_SUBJECT) --case protobuf/index-state
	go run ./cmd/parity run $(PYTHON_SUBJECT) --case json/fallback | grep -c JSONDecodeError

lint:
	go vet -tags live,browser ./...
	go mod tidy -diff
	go run $(GOLANGCI_LINT) run
	for module in $(NESTED); do (cd $$module && go mod tidy -diff && go vet ./... && go run $(GOLANGCI_LINT) run) || exit 1; done

# After a change to the corpus, the ledger or the pin.
generate:
	go run ./cmd/parity capture
	go run ./internal/paritydoc > PARITY.md.new && mv PARITY.md.new PARITY.md || { rm PARITY.md.new; exit 1; }

# After a change to the broker checks.
generate-live:
	go run ./cmd/parity broker check --kafka $(KAFKA) --nodes 3 --capture corpus/captured/broker.jsonl
	$(MAKE) generate

# Only the implementation and the generators guide the fuzzer: instrumenting the rest halves its speed.
# Findings are shrunk by our own shrinker, so Go's is kept short.
NATIVE := -fuzzminimizetime 20x \
	-gcflags='all=-d=libfuzzer=0' -gcflags='$(MODULE)/impl/...=-d=libfuzzer=1' -gcflags='$(MODULE)/fuzz/gen=-d=libfuzzer=1'

fuzz:
	@go test -list '^Fuzz' ./... | awk '/^Fuzz/ { names[n++] = $$1 } /^ok/ { while (n) print $$2, names[--n] }' | \
	{ while read -r package target; do \
		echo "== $$package $$target"; ran=1; \
		go test $$package -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) $(NATIVE) </dev/null || exit 1; \
	done; [ -n "$$ran" ]; }

# make nightly TIME=1h FLAGS='--skip live' leaves out/nightly/report.html: see docs/nightly.md.
.PHONY: nightly test-page
nightly:
	go build -o dist/ ./cmd/parity ./internal/nightly
	dist/nightly --parity dist/parity $(if $(TIME),--time $(TIME)) $(FLAGS) -- $(NATIVE)

# The HTML report in a browser. Needs chromium on PATH, or named by CHROMIUM.
test-page:
	go test -tags browser -count 1 -run Browser ./internal/report

# FLAGS='-seed 2' picks another set.
faults:
	go run ./internal/plant $(FLAGS)

# Adds a finding's case file to the corpus: make adopt CASE=out/findings/avro-0123abcd.json
adopt:
	cp "$(CASE)" corpus/cases/
	$(MAKE) generate

# Needs Node, kcat and GNU time: see docs/speed.md.
bench:
	cd bench && go test -p 1 ./... -run '^$$' -bench 'SideBySide|Decode|Start|Jobs|Batches|Topic' -benchtime 1x -timeout 1h
	cd bench && go test ./consumer -run '^$$' -bench 'Alone/.*/lines=0/10000x' -benchtime 1x
	go test -p 1 ./cmd/parity ./internal/job ./internal/report ./fuzz/native -run '^$$' -bench .
	cd examples/lambda && go test . -run '^$$' -bench . -benchtime 1x

# An archive for each platform, with the manual and the shells' completions.
VERSION ?= $(shell git describe --tags --always --dirty)
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64
DIST ?= dist
dist:
	set -e; for platform in $(PLATFORMS); do \
		name=parity-$(VERSION)-$${platform%/*}-$${platform#*/}; \
		mkdir -p "$(DIST)/$$name/completions"; \
		CGO_ENABLED=0 GOOS=$${platform%/*} GOARCH=$${platform#*/} go build -buildvcs=true -trimpath -ldflags '-s -w' -o "$(DIST)/$$name/" ./cmd/parity; \
		for shell in bash zsh fish; do CGO_ENABLED=0 go run -trimpath ./cmd/parity completion $$shell > "$(DIST)/$$name/completions/parity.$$shell"; done; \
		cp -R README.md CHANGELOG.md PARITY.md docs "$(DIST)/$$name"; \
		tar -czf "$(DIST)/$$name.tar.gz" -C "$(DIST)" $$name; \
		rm -r "$(DIST)/$$name"; \
	done
	cd "$(DIST)" && shasum -a 256 parity-$(VERSION)-*.tar.gz > SHA256SUMS
