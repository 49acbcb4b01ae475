package session

import (
	"sync"
	"sync/atomic"
	"time"

	"boringterminal/internal/pty"
)

const (
	// bufferSize is what Linux can hold for a pty, so one read can empty it.
	bufferSize = 64 << 10
	// drainSize is above what any kernel holds for a pty. It bounds the reading of a child's last
	// output, which a grandchild could otherwise make endless.
	drainSize = 1 << 20

	// Output that fills a buffer within floodTime is a flood. Output that is slow to parse is not,
	// so what is read ahead never takes long to catch up with, and Ctrl-C is not late.
	floodTime = 2 * time.Millisecond
	// floodTurn is how long a flood is read before the session sees to its timers.
	floodTurn = 20 * time.Millisecond
	// The parser is handed a flood in chunks of at least chunkSize, of which readAhead may be waiting.
	chunkSize, readAhead = 16 << 10, 6
	// chunkWait is how long it stays awake for the next: waking a core costs as much as a chunk.
	chunkWait = 500 * time.Microsecond
)

type buffer = [bufferSize]byte

// buffers are shared, because a session needs one only while it reads.
var buffers = sync.Pool{New: func() any { return new(buffer) }}

// readBatch parses output until a request comes, or for a short while. It reports whether there may be more.
func (s *Session) readBatch() (total int, more bool) {
	start := time.Now()
	total, more = s.readOutput(bufferSize, true)
	// A hidden flood gets only one core, which leaves another for what the user is looking at.
	if more && s.display.to != nil && !s.hasMail.Load() && time.Since(start) < floodTime {
		more = s.readFlood(start.Add(floodTurn))
	}
	return total, more
}

// readOutput parses what is waiting, up to about limit bytes, or if yield is true until a request comes.
// It reports whether there may be more.
func (s *Session) readOutput(limit int, yield bool) (total int, more bool) {
	if s.child == nil || s.child.FD() < 0 || s.silent {
		return 0, false
	}
	b := buffers.Get().(*buffer)
	defer buffers.Put(b)
	for more = true; more && total < limit; {
		n, err := s.child.Read(b[:])
		if n == 0 {
			s.silent, more = err != nil, false
			break
		}
		total += n
		s.parse(b[:n])
		if yield && (s.hasMail.Load() || !s.restUntil(s.core.now).IsZero()) {
			break
		}
	}
	if total > 0 {
		s.parsed()
	}
	return total, more
}

// readFlood has a second goroutine read while this one parses, since the kernel's part of a flood
// costs more than ours. It returns with all that was read parsed, so nothing else need know of it.
func (s *Session) readFlood(until time.Time) (more bool) {
	filled := make(chan []byte, readAhead)
	var stop atomic.Bool
	go func() {
		defer close(filled)
		defer stop.Store(true)
		for more = true; more && !stop.Load() && !s.hasMail.Load(); {
			data := buffers.Get().(*buffer)[:0]
			for more && len(data) < chunkSize {
				n, _ := s.child.Read(data[len(data):bufferSize]) // readOutput meets any error again
				data, more = data[:len(data)+n], n > 0
			}
			filled <- data
		}
	}()
	for data := range filled {
		s.guard(func() { s.parse(data) })
		buffers.Put((*buffer)(data[:bufferSize]))
		now := time.Now()
		if now.After(until) {
			stop.Store(true)
		}
		for len(filled) == 0 && !stop.Load() && time.Since(now) < chunkWait && pty.Yield() {
		}
	}
	s.parsed()
	return more
}

func (s *Session) parse(output []byte) {
	if replies := s.core.write(output); len(replies) > 0 {
		s.Input.addReplies(replies)
		s.writeInput()
	}
}

// parsed follows a run of calls to parse.
func (s *Session) parsed() {
	s.textChanged(time.Now())
	s.noteReport()
	if s.core.reported {
		s.attributeReports()
	}
}
