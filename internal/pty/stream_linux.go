package pty

import (
	"runtime"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// window is the most that Linux offers a master at once.
	window = 4095
	// A read that leaves a tail of this size does not wake the writer.
	tail = 129
	// tailPolls is how often more is looked for behind a tail. There is none if the writer sleeps.
	tailPolls = 2
	// A stream changes core when more than maxMisses reads in a round showed the writer to be elsewhere.
	round, maxMisses = 16, 4
)

// A windowStream reads a flood as Linux gives it.
//
// Output passes from its writer through a kernel worker to the reader, a window at a time, and each
// wakes the others. With only two cores, the three go fastest by taking turns on one of them, which
// spares the interrupts between cores and leaves the other to the parser. So there it seeks
// the writer's core, and wakes the writer for only every second window.
type windowStream struct {
	fd      int
	crowded bool // there are only two cores
	left    int  // what the last read left: 0 or tail

	reads, misses int // in this round
}

func newStream(fd int) streamer { return &windowStream{fd: fd, crowded: runtime.NumCPU() == 2} }

func (s *windowStream) Read(buf []byte, deadline time.Time) int {
	waiting, yields := s.await(deadline)
	if waiting == 0 {
		return 0
	}
	if s.crowded && s.left == 0 && waiting >= window {
		buf, s.left = buf[:min(len(buf), waiting-tail)], tail
	} else {
		s.left = 0
	}
	n, _ := readNow(s.fd, buf)
	if s.crowded && s.alone(n, yields) {
		avoidCore(currentCore())
	}
	return n
}

// await returns how much output is waiting, and how often it offered its core meanwhile.
//
// A read or a poll that finds none sleeps until the worker is done, even on a descriptor that does
// not block, and waking up again takes longer than all the rest. Asking how much there is does not.
func (s *windowStream) await(deadline time.Time) (waiting, yields int) {
	for ; ; yields++ {
		waiting, err := query(s.fd, unix.TIOCINQ)
		if waiting > s.left || err != nil || s.left > 0 && yields >= tailPolls || !time.Now().Before(deadline) {
			return waiting, yields
		}
		yieldCore()
	}
}

// alone notes a read, and reports whether it ends a round that shows the writer to be on another
// core. On this one, a single yield would bring output, and none would come during a read.
func (s *windowStream) alone(n, yields int) bool {
	if yields > 1 || n > window {
		s.misses++
	}
	s.reads++
	if s.reads < round {
		return false
	}
	misses := s.misses
	s.reads, s.misses = 0, 0
	return misses > maxMisses
}
