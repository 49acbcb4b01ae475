package echo

import "golang.org/x/sys/unix"

const getTermios, flushAndSetTermios = unix.TIOCGETA, unix.TIOCSETAF

type localModes = uint64
