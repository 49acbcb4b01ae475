package echo

import "golang.org/x/sys/unix"

const getTermios, flushAndSetTermios = unix.TCGETS, unix.TCSETSF

type localModes = uint32
