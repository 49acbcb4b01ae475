package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"boringterminal/internal/paths"
)

// reportTimeout bounds the wait for tmux, and for a terminal whose output is stopped.
const reportTimeout = 5 * time.Second

var errNoTerminal = errors.New("there is no controlling terminal to report to; run this inside a session")

// A process is what the system says of a process and its controlling terminal.
type process struct {
	parent     int
	device     uint64 // the terminal's device number, or 0
	foreground int    // the process group in front there
}

// A terminal is where this process's reports go.
type terminal struct {
	path string
	// foreground is the process group that was in front when the terminal was found.
	foreground int
}

// findTerminal returns this process's controlling terminal, or else its nearest ancestor's:
// agents start their hooks with none.
func findTerminal() (terminal, error) {
	if tty, err := os.OpenFile("/dev/tty", os.O_WRONLY, 0); err == nil {
		defer tty.Close()
		yieldToShell(int(tty.Fd()))
		foreground, err := unix.IoctlGetInt(int(tty.Fd()), unix.TIOCGPGRP)
		return terminal{tty.Name(), int(int32(foreground))}, err
	}
	ancestor, err := withTerminal(os.Getppid(), readProcess)
	if err != nil {
		return terminal{}, err
	}
	devices, _ := filepath.Glob(terminalDevices) // the pattern is sound
	for _, path := range devices {
		var stat unix.Stat_t
		if unix.Stat(path, &stat) == nil && uint64(stat.Rdev) == ancestor.device { //nolint:unconvert // narrower on macOS
			return terminal{path, ancestor.foreground}, nil
		}
	}
	return terminal{}, errNoTerminal
}

// withTerminal returns the first of a process and its ancestors that has a terminal.
func withTerminal(pid int, read func(pid int) (process, error)) (process, error) {
	for pid > 0 {
		p, err := read(pid)
		if err != nil {
			break
		}
		if p.device != 0 {
			return p, nil
		}
		pid = p.parent
	}
	return process{}, errNoTerminal
}

// yieldToShell gives the terminal back to an interactive shell that has made this process a job of
// its own. A record ends with the foreground job that wrote it, and this one speaks for its caller.
func yieldToShell(tty int) {
	signal.Ignore(unix.SIGTTOU) // a report may come from the background, even after stty tostop
	foreground, err := unix.IoctlGetInt(tty, unix.TIOCGPGRP)
	if err != nil || foreground != os.Getpid() {
		return
	}
	if shell, err := unix.Getpgid(os.Getppid()); err == nil {
		_ = unix.IoctlSetPointerInt(tty, unix.TIOCSPGRP, shell) // fails if the parent has another terminal
	}
}

// report writes an escape sequence to the terminal. tmux would drop it, so in a pane it goes
// to the terminals that are attached instead.
func (t terminal) report(sequence string) error {
	var errs []error
	for _, path := range t.destinations() {
		if err := writeTerminal(path, sequence); err != nil {
			errs = append(errs, fmt.Errorf("cannot report to %s: %w", path, paths.Cause(err)))
		}
	}
	return errors.Join(errs...)
}

func (t terminal) destinations() []string {
	pane := os.Getenv("TMUX_PANE")
	if pane == "" {
		return []string{t.path}
	}
	ctx, cancel := context.WithTimeout(context.Background(), reportTimeout)
	defer cancel()
	// A client in control mode is a program that reads tmux's own protocol.
	list := exec.CommandContext(ctx, "tmux", "list-clients", "-t", pane, "-F", "#{?client_control_mode,,#{client_tty}}")
	list.WaitDelay = time.Second // the server holds the client's output open
	clients, err := list.Output()
	if err != nil {
		return []string{t.path} // the variable has outlived its pane
	}
	return strings.Fields(string(clients))
}

func writeTerminal(path, text string) error {
	tty, err := os.OpenFile(path, os.O_WRONLY|unix.O_NOCTTY, 0)
	if err != nil {
		return err
	}
	defer tty.Close()
	_ = tty.SetWriteDeadline(time.Now().Add(reportTimeout)) // macOS cannot poll every terminal
	_, err = tty.WriteString(text)
	return err
}
