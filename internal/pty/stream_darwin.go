package pty

import "time"

// A Stream reads a flood. Another goroutine than the terminal's may use it, until that is closed.
type Stream struct{ fd int }

// Stream returns a reader of the terminal's output.
func (p *PTY) Stream() *Stream { return &Stream{p.fd} }

// Read returns what is waiting, at once. It returns 0 for an error too, which [PTY.Read] will meet.
func (s *Stream) Read(buf []byte, _ time.Time) int {
	n, _ := readNow(s.fd, buf)
	return max(n, 0)
}
