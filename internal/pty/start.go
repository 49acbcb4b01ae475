package pty

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"syscall"
	"time"

	creack "github.com/creack/pty"
	"golang.org/x/sys/unix"

	"boringterminal/internal/disk"
	"boringterminal/internal/limits"
	"boringterminal/internal/pty/trampoline"
)

// A Command is a program to start.
type Command struct {
	Path   string   // absolute
	Args   []string // with the program's name first
	Env    []string
	Dir    string
	Limits limits.Set
	// Started, if set, is given the child before the program runs, and so before it has children.
	Started func(pid int)
	System  System
}

// loadPatience is how long a binary has to load. That is no test of its disk alone: the machine may
// be busy, and macOS scans a program the first time that it runs.
const loadPatience = 15 * time.Second

// Start runs command as the leader of a new session, on a new terminal of the given size, with
// every signal at its default. If the folder or the program cannot be reached in time, the error
// is [disk.ErrHung]. One from chdir or exec is a bare errno.
func Start(command Command, size Size) (*PTY, error) {
	master, slave, err := creack.Open()
	if err != nil {
		return nil, fmt.Errorf("cannot open a pseudo-terminal: %w", err)
	}
	defer func() { _ = slave.Close() }()
	// A bare copy, because an os.File would put it back into blocking mode and into Go's poller.
	fd, err := unix.FcntlInt(master.Fd(), unix.F_DUPFD_CLOEXEC, 3)
	_ = master.Close()
	if err != nil {
		return nil, fmt.Errorf("cannot open a pseudo-terminal: %w", err)
	}
	p, tty := &PTY{fd: fd, peer: -1, system: command.System}, slave.Fd()
	if err = errors.Join(unix.SetNonblock(fd, true), setUTF8(int(tty)), setSize(int(tty), size)); err == nil {
		p.pid, err = spawn(executable(), command, tty)
	}
	if err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

// spawn starts command on a terminal by way of the trampoline in the binary at self.
func spawn(self string, command Command, tty uintptr) (pid int, err error) {
	child, theirs, err := socketPair()
	if err != nil {
		return 0, err
	}
	defer child.Close()
	leader := &syscall.SysProcAttr{Setsid: true, Setctty: true}
	// It has our environment, since the command's might change how this binary loads.
	pid, err = syscall.ForkExec(self, []string{"boringterminal", trampoline.Flag},
		&syscall.ProcAttr{Env: os.Environ(), Files: []uintptr{tty, tty, tty, uintptr(theirs)}, Sys: leader})
	_ = unix.Close(theirs)
	if err == syscall.ENOENT {
		// On macOS the app has been moved. A session with the service's limits is better than none.
		return syscall.ForkExec(command.Path, command.Args,
			&syscall.ProcAttr{Dir: command.Dir, Env: command.Env, Files: []uintptr{tty, tty, tty}, Sys: leader})
	} else if err != nil {
		return 0, err
	}
	if command.Started != nil {
		command.Started(pid)
	}
	if err := direct(child, command); err != nil {
		_ = unix.Kill(pid, unix.SIGKILL)
		go reapAbandoned(pid)
		return 0, err
	}
	return pid, nil
}

// socketPair returns our end, which takes deadlines, and the child's.
func socketPair() (ours *os.File, theirs int, err error) {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	ends, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM, 0)
	if err != nil {
		return nil, 0, err
	}
	unix.CloseOnExec(ends[0])
	unix.CloseOnExec(ends[1])
	_ = unix.SetNonblock(ends[0], true) // fails only for a bad descriptor
	return os.NewFile(uintptr(ends[0]), "trampoline"), ends[1], nil
}

var errTrampoline = errors.New("its process ended or stalled before it could run the program; the system may be out of memory")

// direct gives the trampoline its order, and follows it until the program runs.
func direct(child *os.File, command Command) error {
	order, err := json.Marshal(trampoline.Order{
		Dir: []byte(command.Dir), Path: []byte(command.Path), Limits: command.Limits,
		Args: trampoline.Convert[[]byte](command.Args), Env: trampoline.Convert[[]byte](command.Env),
	})
	if err != nil {
		return err
	}
	_ = child.SetWriteDeadline(time.Now().Add(loadPatience))
	if _, err := child.Write(order); err != nil {
		return errTrampoline
	}
	for _, step := range []struct {
		patience    time.Duration
		late, ended error
	}{
		{loadPatience, errTrampoline, errTrampoline},            // to Ready
		{disk.Patience, disk.Hung(command.Dir), errTrampoline},  // to Entered
		{disk.Patience, disk.Hung(command.Path), errTrampoline}, // to Found
		{loadPatience, disk.Hung(command.Path), nil},            // to the exec
	} {
		_ = child.SetReadDeadline(time.Now().Add(step.patience))
		var said [1]byte
		switch _, err := child.Read(said[:]); {
		case errors.Is(err, os.ErrDeadlineExceeded):
			return step.late
		case err != nil:
			return step.ended
		case said[0] == trampoline.Failed:
			_, _ = io.ReadFull(child, said[:]) // they were written together
			return syscall.Errno(said[0])
		}
	}
	return errTrampoline
}

// reapAbandoned waits for a killed child, which a dead mount may hold for as long as it lasts.
func reapAbandoned(pid int) {
	for {
		if _, err := unix.Wait4(pid, nil, 0, nil); err != unix.EINTR {
			return
		}
	}
}
