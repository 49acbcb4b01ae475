// Package launchdtest is a stand-in for launchd and launchctl, for tests on any system.
// It really runs a job from its property list, as a child of the test.
package launchdtest

import (
	"cmp"
	"fmt"
	"maps"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"howett.net/plist"

	"boringterminal/internal/testbed"
)

// Faults are the ways in which a Launchd can let its caller down.
type Faults struct {
	NoDomain bool          // nobody is logged in at the screen
	Refuses  bool          // bootstrap fails
	Delay    time.Duration // before bootstrap does anything
	Hangs    bool          // launchctl never answers
	Idle     bool          // a job is loaded, and not run
}

// A Job is a definition that was bootstrapped.
type Job struct {
	Path, Text string `plist:"-"` // of its file

	Label, WorkingDirectory, ProcessType                      string
	ProgramArguments                                          []string
	EnvironmentVariables                                      map[string]string
	RunAtLoad, KeepAlive, LaunchOnlyOnce, AbandonProcessGroup bool
}

// A Launchd has one domain, the user's login session.
type Launchd struct {
	// Launchctl is the path of its launchctl.
	Launchctl string

	faults  Faults
	ended   chan struct{} // with the test
	running sync.WaitGroup

	mu      sync.Mutex
	loaded  map[string]int // process ids by label; 0 for none
	history []Job
}

// New starts a Launchd. Its jobs are killed after the test.
func New(t testbed.T, faults Faults) *Launchd {
	t.Helper()
	dir := testbed.TempDir(t)
	l := &Launchd{Launchctl: filepath.Join(dir, "launchctl"), faults: faults, ended: make(chan struct{}), loaded: map[string]int{}}
	self, err := os.Executable()
	if err == nil {
		err = os.Symlink(self, l.Launchctl)
	}
	if err != nil {
		t.Fatalf("%v", err)
	}
	listener, err := net.Listen("unix", filepath.Join(dir, "socket"))
	if err != nil {
		t.Fatalf("%v", err)
	}
	go l.serve(listener)
	t.Cleanup(func() {
		listener.Close()
		close(l.ended)
		l.signalAll(syscall.SIGKILL)
	})
	return l
}

// Loaded returns the labels of the jobs that launchd still knows, in order.
func (l *Launchd) Loaded() []string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Sorted(maps.Keys(l.loaded))
}

// History returns every job that was bootstrapped.
func (l *Launchd) History() []Job {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(l.history)
}

// Runs reports whether a process is a job.
func (l *Launchd) Runs(pid int) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return pid != 0 && slices.Contains(slices.Collect(maps.Values(l.loaded)), pid)
}

// LogOut ends every job as a logout does, and waits for them.
func (l *Launchd) LogOut() { l.signalAll(syscall.SIGTERM) }

func (l *Launchd) signalAll(sig syscall.Signal) {
	l.mu.Lock()
	for _, pid := range l.loaded {
		if pid != 0 {
			_ = syscall.Kill(pid, sig)
		}
	}
	l.mu.Unlock()
	l.running.Wait()
}

func (l *Launchd) answer(args []string) reply {
	domain := fmt.Sprintf("gui/%d", os.Getuid())
	switch {
	case l.faults.Hangs:
		<-l.ended
		return reply{}
	case slices.Equal(args, []string{"list"}):
		return l.list()
	case len(args) == 2 && args[0] == "bootout":
		return l.bootout(strings.TrimPrefix(args[1], domain+"/"))
	case len(args) != 3 || args[0] != "bootstrap":
		return reply{Stderr: "Unrecognized subcommand\n", Code: 1}
	case l.faults.NoDomain || args[1] != domain:
		return reply{Stderr: "Bootstrap failed: 125: Domain does not support specified action\n", Code: 125}
	}
	time.Sleep(l.faults.Delay)
	if l.faults.Refuses || !l.bootstrap(args[2]) {
		return reply{Stderr: "Bootstrap failed: 5: Input/output error\nTry re-running the command as root for richer errors.\n", Code: 5}
	}
	return reply{}
}

func (l *Launchd) list() reply {
	l.mu.Lock()
	defer l.mu.Unlock()
	out := "PID\tStatus\tLabel\n"
	for label, pid := range l.loaded {
		if pid == 0 {
			out += "-\t0\t" + label + "\n"
		} else {
			out += fmt.Sprintf("%d\t0\t%s\n", pid, label)
		}
	}
	return reply{Stdout: out}
}

func (l *Launchd) bootout(label string) reply {
	l.mu.Lock()
	defer l.mu.Unlock()
	pid, ok := l.loaded[label]
	if !ok {
		return reply{Stderr: "Boot-out failed: 3: No such process\n", Code: 3}
	}
	if pid != 0 {
		_ = syscall.Kill(pid, syscall.SIGTERM)
	}
	delete(l.loaded, label)
	return reply{}
}

// bootstrap refuses what launchd does: a file that others could write, a bad one, or a label in use.
func (l *Launchd) bootstrap(path string) bool {
	info, err := os.Stat(path)
	if err != nil || info.Mode()&0o022 != 0 || filepath.Ext(path) != ".plist" {
		return false
	}
	text, _ := os.ReadFile(path)
	job := Job{Path: path, Text: string(text)}
	if _, err := plist.Unmarshal(text, &job); err != nil || job.Label == "" || len(job.ProgramArguments) == 0 {
		return false
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if _, ok := l.loaded[job.Label]; ok {
		return false
	}
	l.loaded[job.Label], l.history = 0, append(l.history, job)
	if job.RunAtLoad && !l.faults.Idle {
		l.spawn(job)
	}
	return true
}

// spawn says nothing of a program that cannot be run, and nor does launchd.
func (l *Launchd) spawn(job Job) {
	cmd := exec.Command(job.ProgramArguments[0], job.ProgramArguments[1:]...)
	cmd.Dir, cmd.SysProcAttr = cmp.Or(job.WorkingDirectory, "/"), &syscall.SysProcAttr{Setsid: true}
	cmd.Env = []string{"PATH=/usr/bin:/bin:/usr/sbin:/sbin", "XPC_SERVICE_NAME=" + job.Label}
	for name, value := range job.EnvironmentVariables {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	if cmd.Start() != nil {
		return
	}
	l.loaded[job.Label] = cmd.Process.Pid
	l.running.Go(func() {
		_ = cmd.Wait()
		l.mu.Lock()
		defer l.mu.Unlock()
		if _, ok := l.loaded[job.Label]; ok && !job.LaunchOnlyOnce {
			l.loaded[job.Label] = 0
		} else {
			delete(l.loaded, job.Label)
		}
	})
}
