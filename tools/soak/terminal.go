//go:build linux

package main

import (
	"bytes"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"

	"boringterminal/internal/testbed"
	"boringterminal/internal/vt"
)

const (
	prefix    = "\x1d"
	focusLost = "\x1b[O"
	frameEnd  = "\x1b[?2026l"
)

// A terminal is a pty with attach in it, and the screen that attach has drawn.
type terminal struct {
	t      testbed.T
	cmd    *exec.Cmd
	master *os.File
	exited chan struct{}

	mu     sync.Mutex
	screen *vt.Terminal
}

// startAttach returns once attach has the terminal. If onFrame is not nil, another goroutine gives it every whole picture.
func startAttach(t testbed.T, in *testbed.Instance, onFrame func(text string), args ...string) *terminal {
	const cols, rows = 80, 24
	m := &terminal{t: t, cmd: in.Command(append([]string{"attach"}, args...)...), exited: make(chan struct{}), screen: vt.New(cols, rows, vt.Options{})}
	m.cmd.Env = append(m.cmd.Env, "TERM=xterm-256color")
	master, err := pty.StartWithSize(m.cmd, &pty.Winsize{Cols: cols, Rows: rows})
	m.check(err)
	m.master = pollable(t, master)
	go m.read(onFrame)
	go func() {
		_ = m.cmd.Wait() // see awaitExit
		close(m.exited)
	}()
	t.Cleanup(func() { _ = m.cmd.Process.Kill() })
	testbed.Eventually(t, "attach to take the terminal", m.isTaken)
	return m
}

// pollable replaces f with a file that has deadlines, and that closes even during a read.
func pollable(t testbed.T, f *os.File) *os.File {
	defer f.Close()
	fd, err := unix.FcntlInt(f.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	if err == nil {
		err = unix.SetNonblock(fd, true)
	}
	if err != nil {
		t.Fatalf("%v", err)
	}
	return os.NewFile(uintptr(fd), f.Name())
}

func (m *terminal) read(onFrame func(string)) {
	buffer := make([]byte, 32<<10)
	for {
		n, err := m.master.Read(buffer)
		if err != nil {
			return
		}
		m.mu.Lock()
		for part := range bytes.SplitAfterSeq(buffer[:n], []byte(frameEnd)) {
			_, _ = m.screen.Write(part) // it never fails
			if onFrame != nil && bytes.HasSuffix(part, []byte(frameEnd)) {
				onFrame(m.screen.Contents(false))
			}
		}
		replies := string(m.screen.TakeReplies())
		m.mu.Unlock()
		if replies != "" {
			_ = m.write(replies) // attach may have left
		}
	}
}

func (m *terminal) write(text string) error {
	_ = m.master.SetWriteDeadline(time.Now().Add(testbed.Deadline)) // if it is closed, so says the write
	_, err := m.master.WriteString(text)
	return err
}

func (m *terminal) press(keys string) { m.check(m.write(keys)) }

func (m *terminal) text() string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.screen.Contents(false)
}

func (m *terminal) isTaken() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.screen.AlternateScreen()
}

func (m *terminal) await(want string) {
	testbed.Await(m.t, "attach's screen", want, func() string {
		m.checkRunning()
		if text := m.text(); !strings.Contains(text, want) {
			return text
		}
		return want
	})
}

func (m *terminal) resize(cols, rows int) {
	m.mu.Lock()
	m.screen.Resize(cols, rows)
	m.mu.Unlock()
	conn, err := m.master.SyscallConn()
	m.check(err)
	m.check(conn.Control(func(fd uintptr) {
		err = unix.IoctlSetWinsize(int(fd), unix.TIOCSWINSZ, &unix.Winsize{Col: uint16(cols), Row: uint16(rows)})
	}))
	m.check(err)
}

func (m *terminal) detach() {
	m.press(prefix + "d")
	m.awaitExit(0)
	testbed.Eventually(m.t, "attach to give the terminal back", func() bool { return !m.isTaken() })
	m.master.Close()
}

func (m *terminal) kill() {
	m.check(m.cmd.Process.Signal(syscall.SIGKILL))
	m.awaitExit(-1)
	m.master.Close()
}

// hangUp closes the terminal, as the end of an ssh does.
func (m *terminal) hangUp() {
	m.master.Close()
	m.awaitExit(1)
}

func (m *terminal) hasExited() bool {
	select {
	case <-m.exited:
		return true
	default:
		return false
	}
}

func (m *terminal) checkRunning() {
	if m.hasExited() {
		m.t.Fatalf("attach has ended with %v:\n%s", m.cmd.ProcessState, m.text())
	}
}

func (m *terminal) awaitExit(code int) {
	testbed.Eventually(m.t, "attach to exit", m.hasExited)
	if m.cmd.ProcessState.ExitCode() != code {
		m.t.Fatalf("attach ended with %v, want %d:\n%s", m.cmd.ProcessState, code, m.text())
	}
}

func (m *terminal) check(err error) {
	if err != nil {
		m.t.Fatalf("attach's terminal: %v", err)
	}
}
