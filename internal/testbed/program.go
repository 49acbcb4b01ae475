package testbed

import (
	"fmt"
	"os"
	"os/signal"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
)

// Main runs f as the whole of a program that is not a test, cleans up, even
// after an interrupt, and exits.
func Main(f func(T)) {
	p := &program{done: make(chan struct{}, 1)}
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	go func() {
		f(p)
		p.done <- struct{}{}
	}()
	status := 0
	select {
	case <-interrupts:
		p.interrupted.Store(true)
		status = 1
	case <-p.done:
		if p.Failed() {
			status = 1
		}
	}
	p.mu.Lock()
	for _, cleanup := range slices.Backward(p.cleanups) {
		cleanup()
	}
	os.Exit(status)
}

type program struct {
	done                chan struct{}
	failed, interrupted atomic.Bool

	mu       sync.Mutex
	cleanups []func()
}

func (p *program) Helper()      {}
func (p *program) Failed() bool { return p.failed.Load() }

func (p *program) Cleanup(f func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.cleanups = append(p.cleanups, f)
}

func (p *program) Logf(format string, args ...any) { fmt.Fprintf(os.Stderr, format+"\n", args...) }

func (p *program) Fatalf(format string, args ...any) {
	if !p.interrupted.Load() {
		p.failed.Store(true)
		p.Logf(format, args...)
	}
	p.done <- struct{}{}
	select {} // Main exits
}
