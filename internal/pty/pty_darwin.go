package pty

import (
	"os"

	"golang.org/x/sys/unix"
)

const (
	getTermios  = unix.TIOCGETA
	setTermios  = unix.TIOCSETA
	bytesToRead = 0x4004667f // FIONREAD

	onMac = true
)

func readNow(fd int, buf []byte) (int, error) { return unix.Read(fd, buf) }

func foreground(fd int) (int, error) { return unix.IoctlGetInt(fd, unix.TIOCGPGRP) }

// openPeer returns -1: on macOS the last close of a controlling terminal detaches it, so /dev/tty cannot reopen it.
func openPeer(int) int { return -1 }

// NewWaiter returns a Waiter, which must be closed.
func NewWaiter() (Waiter, error) { return newSelectWaiter() }

// unread asks the master, which XNU answers from the terminal's input queue.
func unread(master int) int {
	n, _ := unix.IoctlGetInt(master, bytesToRead)
	return n
}

// executable returns this binary's path, or "". The file may have been replaced since.
func executable() string {
	path, _ := os.Executable()
	return path
}
