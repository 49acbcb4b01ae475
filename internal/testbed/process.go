package testbed

import (
	"bufio"
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"
)

// stopGrace is how long a process has between SIGTERM and SIGKILL.
const stopGrace = 5 * time.Second

// A Process is a child that ends with its test.
type Process struct {
	t    T
	cmd  *exec.Cmd
	log  logBuffer
	done chan struct{}
}

// Start starts cmd in a process group of its own, which is ended after the
// test. What it prints is logged if the test fails.
func Start(t T, cmd *exec.Cmd) *Process {
	t.Helper()
	p := &Process{t: t, cmd: cmd, done: make(chan struct{})}
	if cmd.Stdout == nil {
		cmd.Stdout = &p.log
	}
	cmd.Stderr = &p.log
	cmd.SysProcAttr = childAttributes()
	cmd.WaitDelay = time.Second // a grandchild may hold the pipes
	if err := cmd.Start(); err != nil {
		t.Fatalf("%v (\"make deps\" installs what the tests need)", err)
	}
	go func() {
		_ = cmd.Wait() // Wait reports the status
		close(p.done)
	}()
	t.Cleanup(func() {
		p.Stop()
		if log := p.Log(); t.Failed() && log != "" {
			t.Logf("%s printed:\n%s", filepath.Base(cmd.Path), log)
		}
	})
	return p
}

// startServer starts a server that writes one line to descriptor 3 when it is ready.
func startServer(t T, cmd *exec.Cmd) (*Process, string) {
	t.Helper()
	r, w, err := os.Pipe()
	check(t, err)
	defer r.Close()
	cmd.ExtraFiles = []*os.File{w}
	p := Start(t, cmd)
	w.Close()
	check(t, r.SetReadDeadline(time.Now().Add(Deadline)))
	line, err := bufio.NewReader(r).ReadString('\n')
	if err != nil {
		t.Fatalf("%s did not start: %v", cmd.Path, err)
	}
	return p, strings.TrimSpace(line)
}

// Pid returns the process id.
func (p *Process) Pid() int { return p.cmd.Process.Pid }

// Log returns what the process has printed.
func (p *Process) Log() string { return p.log.String() }

// Exited reports whether the process has ended.
func (p *Process) Exited() bool {
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}

// Wait waits for the process to end and returns its exit code, or -1 after a signal.
func (p *Process) Wait() int {
	p.t.Helper()
	Eventually(p.t, p.cmd.Path+" to exit", p.Exited)
	return p.cmd.ProcessState.ExitCode()
}

// Signal signals the process, if it still runs.
func (p *Process) Signal(sig syscall.Signal) { _ = p.cmd.Process.Signal(sig) }

// Kill is kill -9, and waits.
func (p *Process) Kill() {
	p.Signal(syscall.SIGKILL)
	<-p.done
}

// Stop ends the process and its group, politely at first.
func (p *Process) Stop() {
	if p.Exited() {
		return
	}
	_ = syscall.Kill(-p.Pid(), syscall.SIGTERM)
	p.Signal(syscall.SIGCONT)
	select {
	case <-p.done:
	case <-time.After(stopGrace):
		_ = syscall.Kill(-p.Pid(), syscall.SIGKILL)
		<-p.done
	}
}

type logBuffer struct {
	mu  sync.Mutex
	buf bytes.Buffer
}

func (b *logBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buf.Write(p)
}

func (b *logBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buf.String()
}
