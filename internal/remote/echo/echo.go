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
	if on {
		setModes(tty, unix.ICANON|unix.ECHO)
	} else {
		setModes(tty, unix.ICANON)
	}
}

// Mute is Set(tty, false) for a time when nothing is asked. It turns line editing off
// too, since with that a terminal takes it for a password prompt.
func Mute(tty *os.File) { setModes(tty, 0) }

func setModes(tty *os.File, wanted localModes) {
	modes, err := unix.IoctlGetTermios(int(tty.Fd()), getTermios)
	if err != nil {
		return
	}
	modes.Lflag = modes.Lflag&^(unix.ICANON|unix.ECHO) | wanted
	_ = unix.IoctlSetTermios(int(tty.Fd()), flushAndSetTermios, modes)
}
