package session

import (
	"runtime"
	"sync"
	"time"
)

const (
	// bufferSize is what Linux can hold for a pty, so one read can empty it.
	bufferSize = 64 << 10
	// drainSize is above what any kernel holds for a pty. It bounds the reading of a child's last
	// output, which a grandchild could otherwise make endless.
	drainSize = 1 << 20
)

type buffer = [bufferSize]byte

// buffers are shared, because a session needs one only while it reads.
var buffers = sync.Pool{New: func() any { return new(buffer) }}

// readBatch parses output until a request comes, or for a short while. It reports whether there may be more.
func (s *Session) readBatch() (total int, more bool) {
	start := time.Now()
	// A hidden flood gets only one core, which leaves another for what the user is looking at.
	switch wanted := s.flooding && s.display.to != nil; {
	case wanted && s.ahead == nil && s.running():
		s.ahead = startReader(s.child.Stream())
	case !wanted && s.ahead != nil:
		s.ahead.stop.Store(true)
	}
	if s.ahead != nil {
		total, more = s.readFlood(start.Add(floodTurn))
	} else {
		total, more = s.readOutput(bufferSize, true)
	}
	s.flooding = more && isFlood(total, time.Since(start)) && runtime.NumCPU() > 1
	return total, more
}

// readOutput parses what is waiting, up to about limit bytes, or if yield is true until a request comes.
// It reports whether there may be more.
func (s *Session) readOutput(limit int, yield bool) (total int, more bool) {
	s.catchUp()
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
