package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"boringterminal/internal/paths"
	"boringterminal/internal/pty"
)

// reportTimeout bounds the wait for tmux, and for a terminal whose output is stopped.
const reportTimeout = 5 * time.Second

// A terminal is where this process's reports go.
type terminal struct {
	path string
	// foreground is the process group that was in front when the terminal was found.
	foreground int
}

// findTerminal returns this process's controlling terminal, or else its nearest ancestor's.
func findTerminal() (terminal, error) {
	yieldToShell()
	process, path, err := pty.NearestTerminal()
	if err != nil {
		return terminal{}, fmt.Errorf("%w to report to; run this inside a session", err)
	}
	return terminal{path, process.Foreground}, nil
}

// yieldToShell gives the terminal back to an interactive shell that has made this process a job of
// its own. A record ends with the foreground job that wrote it, and this one speaks for its caller.
func yieldToShell() {
	signal.Ignore(unix.SIGTTOU) // a report may come from the background, even after stty tostop
	tty, err := unix.Open("/dev/tty", unix.O_WRONLY, 0)
	if err != nil {
		return
	}
	defer unix.Close(tty)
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
