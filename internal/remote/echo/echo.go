// Package echo reads and sets whether a terminal shows what is typed.
package echo

import (
	"os"

	"golang.org/x/sys/unix"
)

// On reports whether it does. It fails if tty is no terminal.
func On(tty *os.File) (bool, error) {
	modes, err := unix.IoctlGetTermios(int(tty.Fd()), getTermios)
	return err == nil && modes.Lflag&unix.ECHO != 0, err
}

// Set also drops what has been typed so far, which was meant for something else.
// It does nothing if tty is no terminal.
func Set(tty *os.File, on bool) {
	modes, err := unix.IoctlGetTermios(int(tty.Fd()), getTermios)
	if err != nil {
		return
	}
	modes.Lflag &^= unix.ECHO
	if on {
		modes.Lflag |= unix.ECHO
	}
	_ = unix.IoctlSetTermios(int(tty.Fd()), flushAndSetTermios, modes)
}
