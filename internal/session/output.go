package session

import (
	"runtime"
	"sync"
	"time"

	"boringterminal/internal/pty"
)

const (
	// bufferSize is what Linux can hold for a pty, so one read can empty it.
	bufferSize = 64 << 10
	// drainSize is above what any kernel holds for a pty. It bounds the reading of what is waiting,
	// which a flood could otherwise make endless.
	drainSize = 2 * bufferSize
	// floodTurn is how long a flood is parsed before the session sees to its timers.
	floodTurn = 20 * time.Millisecond
	// diskTurn is how long image files may take before the session sees to its timers.
	diskTurn = 100 * time.Millisecond
)

type buffer = [bufferSize]byte

// buffers are shared, because a session needs one only while it reads.
var buffers = sync.Pool{New: func() any { return new(buffer) }}

// output is the state of the reading of a pty.
type output struct {
	process *process

	ended    bool       // it has no more
	flooding bool       // the last batch was a flood, which another core can read ahead
	ahead    *pty.Flood // nil unless one does
}

// read passes what is waiting to parse, up to about limit bytes or until that returns false.
// It reports whether there may be more.
func (o *output) read(limit int, parse func([]byte) (goOn bool)) (total int, more bool) {
	child := o.process.child
	if child == nil || child.FD() < 0 || o.ended {
		return 0, false
	}
	b := buffers.Get().(*buffer)
	defer buffers.Put(b)
	for total < limit {
		n, err := child.Read(b[:])
		if n == 0 {
			o.ended = err != nil
			return total, false
		}
		total += n
		if !parse(b[:n]) {
			break
		}
	}
	return total, true
}

// steer starts or stops reading ahead. A hidden flood gets only one core, which leaves another for what is shown.
func (o *output) steer(shown bool) {
	switch wanted := o.flooding && shown; {
	case wanted && o.ahead == nil && o.process.running():
		o.ahead = o.process.child.ReadAhead()
	case !wanted && o.ahead != nil:
		o.ahead.Stop()
	}
}

// readAhead is read for while a flood is read ahead.
func (o *output) readAhead(parse func([]byte) (goOn bool)) (total int, more bool) {
	flood := o.ahead
	for data := range flood.Chunks() {
		total += len(data)
		if !parse(data) {
			return total, true
		}
	}
	o.ahead = nil
	return total, flood.Stopped()
}

// finishAhead ends any reading ahead, and passes what was read to take.
func (o *output) finishAhead(take func([]byte)) {
	if flood := o.ahead; flood != nil {
		o.ahead = nil
		flood.Finish(take)
	}
}

// stopReading ends any reading ahead, and drops what was read. It must come before the pty is closed.
func (o *output) stopReading() {
	o.finishAhead(func([]byte) {})
	o.ended, o.flooding = false, false
}

// drain parses the output that is waiting.
func (s *Session) drain() { s.readOutput(drainSize, false) }

// interrupted reports whether reading should give way to the loop's other duties.
func (s *Session) interrupted() bool { return s.mail.waiting.Load() || s.files.Waited() > diskTurn }

// readBatch parses output until a request comes, or for a short while. It reports whether there may be more.
func (s *Session) readBatch() (total int, more bool) {
	start := time.Now()
	s.output.steer(s.viewers.any())
	if s.output.ahead != nil {
		total, more = s.readFlood(start.Add(floodTurn))
	} else {
		total, more = s.readOutput(bufferSize, true)
	}
	s.output.flooding = more && pty.IsFlood(total, time.Since(start)) && runtime.NumCPU() > 1
	return total, more
}

// readOutput parses what is waiting, up to about limit bytes, or if yield is true until a request comes.
// It reports whether there may be more.
func (s *Session) readOutput(limit int, yield bool) (total int, more bool) {
	s.catchUp()
	total, more = s.output.read(limit, func(data []byte) bool {
		s.parse(data)
		return !yield || !s.interrupted() && s.viewers.restUntil(s.core.now).IsZero()
	})
	if total > 0 {
		s.parsed()
	}
	return total, more
}

// readFlood parses what is read ahead, until a request comes or the time is up.
// It reports whether there may be more.
func (s *Session) readFlood(until time.Time) (total int, more bool) {
	defer s.parsed()
	return s.output.readAhead(func(data []byte) bool {
		s.parseGuarded(data)
		return !time.Now().After(until) && !s.interrupted()
	})
}

// catchUp ends any reading ahead, and parses all that was read. It must come before anything else
// reads the pty or hands it on.
func (s *Session) catchUp() {
	if s.output.ahead != nil {
		s.output.finishAhead(s.parseGuarded)
		s.guard(s.parsed)
	}
}

func (s *Session) parseGuarded(data []byte) { s.guard(func() { s.parse(data) }) }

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
