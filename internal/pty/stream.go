package pty

import "time"

// A streamer reads a flood. Another goroutine than the terminal's may use it, until that is closed.
type streamer interface {
	// Read waits for output until the deadline, without sleeping, and reads some of it. It returns 0 if
	// there is none, and for an error, which [PTY.Read] will meet.
	Read(buf []byte, deadline time.Time) int
}

// stream returns a reader of the terminal's output.
func (p *PTY) stream() streamer {
	if p.system == Mac {
		return &queueStream{fd: p.fd}
	}
	return newStream(p.fd)
}

// A queueStream reads a flood as macOS gives it.
type queueStream struct {
	fd    int
	queue smallQueue
}

func (s *queueStream) Read(buf []byte, deadline time.Time) int {
	for {
		if n, _ := s.queue.read(s.fd, buf); n > 0 || !time.Now().Before(deadline) {
			return n
		}
		yieldCore()
	}
}
