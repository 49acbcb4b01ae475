// Package pty starts a child on a pseudo-terminal, and reads, writes, resizes, signals and reaps it.
//
// Once it has started, nothing sleeps but [Waiter.Wait], so one goroutine can serve a child and its
// requests, and can stop between any two reads with no byte in flight. A live upgrade needs that.
package pty

import (
	"errors"
	"io"
	"syscall"

	"golang.org/x/sys/unix"
)

// A PTY is the master side of a pseudo-terminal and the child that leads its session.
// It is for one goroutine at a time.
type PTY struct {
	fd   int // -1 once closed
	peer int // our own descriptor of the slave, or -1: see Read
	pid  int

	system System
	queue  smallQueue

	reaped bool
	code   int
}

// Size is a terminal's size in cells, and the whole grid's in pixels.
type Size struct{ Cols, Rows, Width, Height int }

// Adopt takes over a master and its child that this process kept across an exec. fd may be -1.
func Adopt(fd, pid int) *PTY {
	if fd >= 0 {
		unix.CloseOnExec(fd)
	}
	return &PTY{fd: fd, peer: -1, pid: pid}
}

// setUTF8 makes Backspace in line mode erase a character rather than a byte.
func setUTF8(fd int) error {
	modes, err := unix.IoctlGetTermios(fd, getTermios)
	if err != nil {
		return err
	}
	modes.Iflag |= unix.IUTF8
	return unix.IoctlSetTermios(fd, setTermios, modes)
}

func setSize(fd int, size Size) error {
	clamp := func(n int) uint16 { return uint16(min(max(n, 0), 0xffff)) }
	return unix.IoctlSetWinsize(fd, unix.TIOCSWINSZ,
		&unix.Winsize{Col: clamp(size.Cols), Row: clamp(size.Rows), Xpixel: clamp(size.Width), Ypixel: clamp(size.Height)})
}

// FD returns the master's descriptor, or -1 once it is closed.
func (p *PTY) FD() int { return p.fd }

// PID returns the child's process id.
func (p *PTY) PID() int { return p.pid }

// System returns whose ways the terminal follows.
func (p *PTY) System() System { return p.system }

// Resize sets the size, which signals the foreground program if it has changed.
func (p *PTY) Resize(size Size) error { return setSize(p.fd, size) }

// Read returns what output is waiting, which may be none. io.EOF means that no more will come.
func (p *PTY) Read(buf []byte) (int, error) {
	n, err := p.read(buf)
	switch {
	case n > 0:
		return n, nil
	case err == unix.EAGAIN || err == unix.EINTR:
		return 0, nil
	case p.peer < 0 && !p.reaped:
		// Nobody has the slave open, but a child that closed it, as nohup does, may open /dev/tty
		// later. Holding it ourselves turns an endless hang-up into ordinary silence.
		if p.peer = openPeer(p.fd); p.peer >= 0 {
			return 0, nil
		}
	}
	return 0, io.EOF // Linux says EIO, macOS end of file
}

func (p *PTY) read(buf []byte) (int, error) {
	if p.system.isMac() {
		return p.queue.read(p.fd, buf)
	}
	return readNow(p.fd, buf)
}

// Write writes as much of data as the terminal takes at once, which may be none.
func (p *PTY) Write(data []byte) (int, error) {
	if p.system.isMac() {
		data = data[:min(len(data), macQueue)]
	}
	n, err := unix.Write(p.fd, data)
	if err == unix.EAGAIN || err == unix.EINTR {
		err = nil
	}
	return max(n, 0), err
}

// Unread returns how many bytes of input wait for the program. In line mode only whole lines count.
// Linux takes a moment to pass on what was just written.
func (p *PTY) Unread() int { return unread(p.fd) }

// ReadsLines reports whether the terminal is in line mode.
func (p *PTY) ReadsLines() bool {
	modes, err := unix.IoctlGetTermios(p.fd, getTermios)
	return err == nil && modes.Lflag&unix.ICANON != 0
}

// ReadsPassword reports whether the terminal is in line mode with echo off.
func (p *PTY) ReadsPassword() bool {
	modes, err := unix.IoctlGetTermios(p.fd, getTermios)
	return err == nil && modes.Lflag&unix.ICANON != 0 && modes.Lflag&unix.ECHO == 0
}

// Foreground returns the foreground process group, or 0 if there is none.
func (p *PTY) Foreground() int {
	group, err := foreground(p.fd)
	if err != nil {
		return 0
	}
	return group
}

// Close closes the master, which hangs up the terminal. The child still needs reaping.
func (p *PTY) Close() {
	for _, fd := range []*int{&p.peer, &p.fd} {
		if *fd >= 0 {
			_ = unix.Close(*fd)
			*fd = -1
		}
	}
}

// Hangup tells the child and the foreground job that their terminal has gone, and closes it.
func (p *PTY) Hangup() {
	if group := p.Foreground(); group > 1 && group != p.pid {
		_ = unix.Kill(-group, unix.SIGHUP)
	}
	p.Signal(unix.SIGHUP)
	p.Signal(unix.SIGCONT)
	p.Close()
}

// Signal signals the child's process group. After Reap, when its id may be another's, it does nothing.
func (p *PTY) Signal(signal syscall.Signal) {
	if !p.reaped && p.pid > 1 {
		_ = unix.Kill(-p.pid, signal)
	}
}

// Reap reports whether the child has ended, and with what code: 128 plus the number for a signal.
func (p *PTY) Reap() (code int, ended bool) {
	for !p.reaped {
		var status unix.WaitStatus
		pid, err := unix.Wait4(p.pid, &status, unix.WNOHANG, nil)
		switch {
		case err == unix.EINTR:
		case err != nil: // it is not our child, so its code cannot be known
			p.reaped = true
		case pid == 0:
			return 0, false
		case status.Signaled():
			p.reaped, p.code = true, 128+int(status.Signal())
		default:
			p.reaped, p.code = true, status.ExitStatus()
		}
	}
	return p.code, true
}

// GroupExists reports whether any process is left in a process group.
func GroupExists(group int) bool {
	return group > 1 && !errors.Is(unix.Kill(-group, 0), unix.ESRCH)
}

// OutOfDescriptors reports whether err comes from the process's or the system's limit on open files.
func OutOfDescriptors(err error) bool {
	return errors.Is(err, unix.EMFILE) || errors.Is(err, unix.ENFILE)
}
