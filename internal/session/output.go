package session

import (
	"runtime"
	"sync"
	"time"
)

const (
	// bufferSize is what Linux can hold for a pty, so one read can empty it.
	bufferSize = 64 << 10
	// drainSize is above what any kernel holds for a pty. It bounds the reading of what is waiting,
	// which a flood could otherwise make endless.
	drainSize = 2 * bufferSize
	// diskTurn is how long image files may take before the session sees to its timers.
	diskTurn = 100 * time.Millisecond
)

type buffer = [bufferSize]byte

// buffers are shared, because a session needs one only while it reads.
var buffers = sync.Pool{New: func() any { return new(buffer) }}

// output is the state of the reading of a pty.
type output struct {
	ended    bool    // it has no more
	flooding bool    // the last batch was a flood, which another core can read ahead
	ahead    *reader // nil unless one does
}

// drain parses the output that is waiting.
func (s *Session) drain() { s.readOutput(drainSize, false) }

// interrupted reports whether reading should give way to the loop's other duties.
func (s *Session) interrupted() bool { return s.mail.waiting.Load() || s.files.Waited() > diskTurn }

// readBatch parses output until a request comes, or for a short while. It reports whether there may be more.
func (s *Session) readBatch() (total int, more bool) {
	start := time.Now()
	// A hidden flood gets only one core, which leaves another for what the user is looking at.
	switch wanted := s.output.flooding && s.viewers.any(); {
	case wanted && s.output.ahead == nil && s.process.running():
		s.output.ahead = startReader(s.process.child.Stream())
	case !wanted && s.output.ahead != nil:
		s.output.ahead.stop.Store(true)
	}
	if s.output.ahead != nil {
		total, more = s.readFlood(start.Add(floodTurn))
	} else {
		total, more = s.readOutput(bufferSize, true)
	}
	s.output.flooding = more && isFlood(total, time.Since(start)) && runtime.NumCPU() > 1
	return total, more
}

// readOutput parses what is waiting, up to about limit bytes, or if yield is true until a request comes.
// It reports whether there may be more.
func (s *Session) readOutput(limit int, yield bool) (total int, more bool) {
	s.catchUp()
	if s.process.child == nil || s.process.child.FD() < 0 || s.output.ended {
		return 0, false
	}
	b := buffers.Get().(*buffer)
	defer buffers.Put(b)
	for more = true; more && total < limit; {
		n, err := s.process.child.Read(b[:])
		if n == 0 {
			s.output.ended, more = err != nil, false
			break
		}
		total += n
		s.parse(b[:n])
		if yield && (s.interrupted() || !s.viewers.restUntil(s.core.now).IsZero()) {
			break
		}
	}
	if total > 0 {
		s.parsed()
	}
	return total, more
}

func (s *Session) parse(output []byte) {
	if !s.typist.queue.Pause.Due.IsZero() {
		if entered := s.typist.pauseAtOutput(); entered {
			s.publish()
		}
	}
	if replies := s.core.write(output); len(replies) > 0 {
		s.typist.queue.addReplies(replies)
		s.typist.flush()
	}
}

// parsed follows a run of calls to parse.
func (s *Session) parsed() {
	now := time.Now()
	s.textChanged(now)
	s.poller.outputAt = now
	s.core.tracker.Output(now)
	s.activity.noteFolderReport()
	if s.core.reported {
		s.writers.attributeReports()
	}
}
