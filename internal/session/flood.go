package session

import (
	"sync"
	"sync/atomic"
	"time"

	"boringterminal/internal/pty"
)

const (
	// Output that fills a buffer within floodTime is a flood. Output that is slow to parse is not,
	// so what is read ahead never takes long to catch up with, and Ctrl-C is not late.
	floodTime = 2 * time.Millisecond
	// floodTurn is how long a flood is parsed before the session sees to its timers.
	floodTurn = 20 * time.Millisecond
	// The parser is handed a flood in chunks of at least chunkSize. So many may be waiting that
	// reading goes on while the window draws a picture on the parser's core.
	chunkSize, readAhead = 16_000, 48
	// chunkWait is how long a flood takes to fill one, and so how long its reader and its parser
	// stay awake for it. Waking a core costs more than parsing a chunk.
	chunkWait = floodTime * chunkSize / bufferSize
)

// A chunk has room for one more read than it needs.
type chunk = [24 << 10]byte

var chunks = sync.Pool{New: func() any { return new(chunk) }}

// isFlood reports whether a batch of so many bytes, read and parsed in that time, was a flood.
func isFlood(size int, took time.Duration) bool {
	return size >= bufferSize && took < floodTime*time.Duration(size)/bufferSize
}

// A reader is a second goroutine that reads a flood while the session's own parses it, since the
// kernel's part costs more than ours. It ends when the output pauses, or when it is stopped.
type reader struct {
	filled      chan []byte // closed when it has ended
	stop, ended atomic.Bool
	core        atomic.Int64 // that it last ran on
}

func startReader(stream *pty.Stream) *reader {
	r := &reader{filled: make(chan []byte, readAhead)}
	go func() {
		defer r.ended.Store(true)
		defer close(r.filled)
		for !r.stop.Load() {
			data := readChunk(stream)
			if len(data) == 0 {
				return
			}
			r.core.Store(int64(pty.Core()))
			r.filled <- data
		}
	}()
	return r
}

func readChunk(stream *pty.Stream) []byte {
	data, size := chunks.Get().(*chunk), 0
	for deadline := time.Now().Add(chunkWait); size < chunkSize; {
		n := stream.Read(data[size:], deadline)
		if size += n; n == 0 {
			break
		}
	}
	return data[:size]
}

// readFlood parses what the reader brings, until a request comes or the time is up.
// It reports whether there may be more.
func (s *Session) readFlood(until time.Time) (total int, more bool) {
	defer s.parsed()
	r := s.output.ahead
	for data := range r.filled {
		total += len(data)
		s.parseChunk(data)
		// A scheduler that saves on wake-ups leaves both on one core, with another idle.
		pty.AvoidCore(int(r.core.Load()))
		now := time.Now()
		if now.After(until) || s.interrupted() {
			return total, true
		}
		for len(r.filled) == 0 && !r.ended.Load() && time.Since(now) < chunkWait && pty.Yield() {
		}
	}
	s.output.ahead = nil
	return total, r.stop.Load()
}

// catchUp ends any reading ahead, and parses all that was read. It must come before anything else
// reads the pty or hands it on.
func (s *Session) catchUp() {
	r := s.output.ahead
	if r == nil {
		return
	}
	s.output.ahead = nil
	r.stop.Store(true)
	for data := range r.filled {
		s.parseChunk(data)
	}
	s.guard(s.parsed)
}

// stopReading ends any reading ahead, and drops what was read. It must come before the pty is closed.
func (o *output) stopReading() {
	if r := o.ahead; r != nil {
		r.stop.Store(true)
		for range r.filled {
		}
	}
	*o = output{}
}

func (s *Session) parseChunk(data []byte) {
	s.guard(func() { s.parse(data) })
	chunks.Put((*chunk)(data[:cap(data)]))
}
