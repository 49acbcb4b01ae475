# "make help" lists the targets.

PREFIX   ?= /usr/local
BUILD    ?= build
DIST     ?= dist
FUZZTIME ?= 10s
SOAKTIME ?= 20m
BENCH    ?= .
PEERS    ?= alacritty,xterm
ROUNDS   ?= 7
AGENTS   ?=
CYCLES   ?= 20

OS      := $(shell uname -s)
VERSION := $(shell scripts/version)
BINARY  := $(BUILD)/boringterminal
SHARE   := $(BUILD)/share
HOSTS   := $(BUILD)/hosts
STATIC  := $(HOSTS)/linux-amd64 $(HOSTS)/linux-arm64
RELEASED := $(BUILD)/released/boringterminal
RACE    := $(abspath $(BUILD))/race
APP     := $(BUILD)/Boring Terminal.app
PROFILE := $(wildcard cmd/boringterminal/default.pgo)
SOURCES := go.mod $(shell find cmd internal assets -type f) $(wildcard .git/logs/HEAD)

# Everything but the product is built with the same flags and no profile, so
# that the OpenGL and GLFW bindings, which are slow to compile, are compiled once.
export GOFLAGS += -pgo=off
PGO := -pgo=$(if $(PROFILE),$(abspath $(PROFILE)),off)
STAMP := -X boringterminal/internal/version.Version=$(VERSION)
BUILDFLAGS := $(PGO) -trimpath -ldflags "$(STAMP)"

.PHONY: all build hosts hosts-later run tour test test-race lint darwin-check variants bench race profile fuzz soak agents \
	app install uninstall package deps clean help
.DELETE_ON_ERROR:

all: $(BINARY) $(SHARE) hosts ## Build the program and the files that are installed with it

build: $(BINARY) ## Build build/boringterminal

$(BINARY): $(SOURCES)
	@scripts/deps build
	go build $(BUILDFLAGS) -o $@ ./cmd/boringterminal
	@touch $@

hosts: $(STATIC) ## Build the static programs that are copied to other machines

# They cross a network, so they are stripped. A running program may read one, so it appears whole.
$(HOSTS)/linux-%: $(SOURCES)
	CGO_ENABLED=0 GOOS=linux GOARCH=$* go build $(PGO) -trimpath -ldflags "-s -w $(STAMP)" -o $@.$$$$ ./cmd/boringterminal && mv $@.$$$$ $@

# "make run" does not wait for them.
hosts-later: $(BINARY)
	@nice $(MAKE) hosts >$(BUILD)/hosts.log 2>&1 &

$(RELEASED):
	scripts/released $@

$(SHARE): $(BINARY) $(wildcard packaging/linux/* tools/manpage/* tools/icon/*) scripts/stage scripts/notices
	scripts/stage $(BINARY) $@

ifeq ($(OS),Darwin)
run: $(SHARE) hosts-later ## Build and launch; with no display, take the tour
	LINK_HOSTS=1 scripts/app $(BINARY) $(SHARE) $(abspath $(HOSTS)) $(VERSION) "$(APP)"
	open "$(APP)"
else ifneq ($(DISPLAY),)
run: hosts-later
	$(BINARY)
else
run:
	@echo "There is no display (DISPLAY is not set), so here is a tour on a virtual one."
	@$(MAKE) --no-print-directory tour
endif

tour: $(BINARY) ## Run some sessions under Xvfb and leave build/tour.png
	@scripts/deps tour
	@go run ./tools/tour -binary $(BINARY) -screenshot $(BUILD)/tour.png

test: deps ## Run every test (go vet is left to lint)
	go test -vet=off ./...
ifeq ($(OS) $(shell uname -m),Linux x86_64)
	GOARCH=arm64 go test -vet=off -exec qemu-aarch64 -skip Table ./internal/vt/scan ./internal/vt/pack # the NEON kernels
endif

# No test reads a service's stderr, so the detector's reports go to files.
test-race: deps ## Run every test with the race detector, in the program too
	rm -rf $(RACE)
	go build -race -o $(RACE)/boringterminal ./cmd/boringterminal
	GORACE="atexit_sleep_ms=0 log_path=$(RACE)/report" BORINGTERMINAL_TEST_BINARY=$(RACE)/boringterminal \
		go test -vet=off -race -timeout 30m ./...; status=$$?; ! grep -sh . $(RACE)/report.* && exit $$status

lint: darwin-check variants ## Run gofmt, go vet, golangci-lint and the checks of other builds
	@unformatted=$$(gofmt -l $$(go list -f '{{.Dir}}/*.go' ./...)) && test -z "$$unformatted" || \
		{ echo "not formatted with gofmt: $$unformatted"; exit 1; }
	go vet ./...
	linter=$$(scripts/linter) && "$$linter" run

darwin-check: ## Vet and link the macOS build, on any system
	go run ./tools/darwincheck

variants: ## Compile the build without cgo, and the one for Wayland
	@scripts/deps build wayland
	CGO_ENABLED=0 go build -o /dev/null ./cmd/boringterminal
ifeq ($(OS),Linux)
	go build -tags wayland -o /dev/null ./cmd/boringterminal
endif

bench: $(BINARY) $(RELEASED) hosts ## Run the benchmarks that match BENCH, built as the product is
	@scripts/deps build tour
	BORINGTERMINAL_TEST_BINARY=$(abspath $(BINARY)) BORINGTERMINAL_RELEASED_BINARY=$(abspath $(RELEASED)) \
		go test $(PGO) -p 1 -run '^$$' -bench '$(BENCH)' -benchmem -timeout 60m ./...

race: $(BINARY) ## Race the program against the terminals named in PEERS
	@scripts/deps race
	scripts/race --ours $(BINARY) --peers "$(PEERS)" --rounds $(ROUNDS)

profile: ## Measure anew the profile that guides the compiler
	scripts/profile cmd/boringterminal/default.pgo

fuzz: ## Run each fuzz target for FUZZTIME
	@scripts/deps build
	@scripts/fuzz $(FUZZTIME)

soak: $(BINARY) hosts deps ## Work windows, attach and a host for SOAKTIME, and look for leaks
	go run ./tools/soak -binary $(BINARY) -duration $(SOAKTIME)

agents: $(BINARY) ## Drive the real coding agents in AGENTS against a scripted model (Linux; not in CI)
	@scripts/deps agents tour
	go run ./tools/agents -binary $(BINARY) -cycles $(CYCLES) $(AGENTS)

app: all ## Build and sign Boring Terminal.app (macOS); UNIVERSAL=1 for both processors
ifeq ($(UNIVERSAL),1)
	scripts/app-universal $(BUILD)/universal/boringterminal $(BUILDFLAGS)
	scripts/app $(BUILD)/universal/boringterminal $(SHARE) $(HOSTS) $(VERSION) "$(APP)"
else
	scripts/app $(BINARY) $(SHARE) $(HOSTS) $(VERSION) "$(APP)"
endif

install: all ## Install under PREFIX
	scripts/install $(BINARY) $(SHARE) $(HOSTS) "$(PREFIX)" "$(DESTDIR)"

uninstall: ## Remove what install put under PREFIX
	scripts/uninstall "$(DESTDIR)$(PREFIX)"

package: all ## Write a .deb and a tarball to dist/
	@scripts/deps package
	scripts/package $(BINARY) $(SHARE) $(HOSTS) $(VERSION) "$(DIST)"

deps: ## Install the system packages that building and testing need
	@scripts/deps build wayland tour package test

clean: ## Remove what was built
	rm -rf $(BUILD) $(DIST)

help: ## List the targets
	@sed -n 's/^\([a-z-]*\):.*## /\1|/p' Makefile | awk -F'|' '{ printf "  %-13s %s\n", $$1, $$2 }'
