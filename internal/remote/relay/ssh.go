package relay

import (
	"bufio"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/creack/pty"
)

const (
	// lastWordsWait is how long ssh has to leave, and its children to let go of its standard error.
	lastWordsWait = 500 * time.Millisecond
	keptLines     = 8
)

// commandLine returns what starts sh on a host. A command of the user's own gets ssh's options if it is ssh.
// direct passes over a ControlMaster.
//
// It asks for no ServerAliveInterval, which would also cut short the wait for a second factor.
func commandLine(name string, command []string, direct bool) []string {
	if len(command) == 0 {
		command = []string{"ssh", name}
	}
	var options []string
	if isSSH(command) {
		options = []string{"-T", "-o", "RemoteCommand=none"}
		if direct {
			options = append(options, "-o", "ControlPath=none")
		}
	}
	return slices.Concat(command[:1], options, command[1:], []string{"sh"})
}

func isSSH(command []string) bool { return filepath.Base(command[0]) == "ssh" }

// An ssh is one run of the command that reaches a host. The link is on its standard input and
// output, and it has a terminal of its own on which to ask questions.
type ssh struct {
	cmd           *exec.Cmd
	stdin, stdout *os.File
	stderr        *os.File
	master, slave *os.File

	exited chan struct{}
	quiet  chan struct{} // closed at the end of its standard error

	// unanswered says that its last question was not answered.
	unanswered atomic.Bool

	mu    sync.Mutex
	lines []string // the last of its standard error
}

func startSSH(argv []string) (_ *ssh, err error) {
	s := &ssh{cmd: exec.Command(argv[0], argv[1:]...), exited: make(chan struct{}), quiet: make(chan struct{})}
	var in, out, errOut *os.File
	defer func() {
		closeAll(in, out, errOut)
		if err != nil {
			s.closeFiles()
		}
	}()
	var errs [4]error
	in, s.stdin, errs[0] = os.Pipe()
	s.stdout, out, errs[1] = os.Pipe()
	s.stderr, errOut, errs[2] = os.Pipe()
	s.master, s.slave, errs[3] = pty.Open()
	if err := errors.Join(errs[:]...); err != nil {
		return nil, err
	}
	s.cmd.Stdin, s.cmd.Stdout, s.cmd.Stderr, s.cmd.ExtraFiles = in, out, errOut, []*os.File{s.slave}
	s.cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true, Ctty: 3}
	s.cmd.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool { // SendEnv may name them
		return strings.HasPrefix(entry, "OSC7577_TOKEN=") || strings.HasPrefix(entry, "BORINGTERMINAL_SESSION=")
	})
	if err := s.cmd.Start(); err != nil {
		return nil, err
	}
	go func() {
		_ = s.cmd.Wait() // see exitCode
		close(s.exited)
	}()
	return s, nil
}

func closeAll(files ...*os.File) {
	for _, f := range files {
		_ = f.Close() // a nil one only fails
	}
}

func (s *ssh) closeFiles() { closeAll(s.stdin, s.stdout, s.stderr, s.slave, s.master) }

// kill ends it and its proxies, and with them whatever they have yet to send. It may be called twice.
func (s *ssh) kill() {
	select {
	case <-s.exited:
	default:
		_ = syscall.Kill(-s.cmd.Process.Pid, syscall.SIGKILL)
	}
	closeAll(s.stdin, s.stdout)
}

// finish ends it, after a moment for its last words if it is leaving by itself.
func (s *ssh) finish(leaving bool) {
	if leaving {
		waitFor(s.exited)
	}
	s.kill()
	waitFor(s.exited)
	waitFor(s.quiet)
	s.closeFiles()
}

func waitFor(done <-chan struct{}) {
	select {
	case <-done:
	case <-time.After(lastWordsWait):
	}
}

// exitCode returns -1 unless it has exited by itself.
func (s *ssh) exitCode() int {
	select {
	case <-s.exited:
		return s.cmd.ProcessState.ExitCode()
	default:
		return -1
	}
}

// readErrors passes on each line of its standard error, and keeps the last few.
func (s *ssh) readErrors(said func(line string)) {
	defer close(s.quiet)
	for r := bufio.NewReaderSize(s.stderr, 1<<10); ; {
		part, _, err := r.ReadLine()
		if err != nil {
			return
		}
		if line := strings.TrimSpace(string(part)); line != "" {
			s.mu.Lock()
			s.lines = append(s.lines[max(len(s.lines)-keptLines+1, 0):], line)
			s.mu.Unlock()
			said(line)
		}
	}
}

// takeErrors returns and forgets the lines that readErrors has kept.
func (s *ssh) takeErrors() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	lines := s.lines
	s.lines = nil
	return lines
}
