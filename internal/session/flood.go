package session

import (
	"sync/atomic"
	"time"

	"boringterminal/internal/pty"
)

const (
	// Output that fills a buffer within floodTime is a flood. Output that is slow to parse is not,
	// so what is read ahead never takes long to catch up with, and Ctrl-C is not late.
	floodTime = 2 * time.Millisecond
	// floodTurn is how long a flood is read before the session sees to its timers.
	floodTurn = 20 * time.Millisecond
	// The parser is handed a flood in chunks of at least chunkSize, of which readAhead may be waiting.
	chunkSize, readAhead = 16 << 10, 6
	// chunkWait is how long a flood takes to fill one, and so how long its reader and its parser
	// stay awake for it. Waking a core costs more than parsing a chunk.
	chunkWait = floodTime * chunkSize / bufferSize
)

// isFlood reports whether a batch of so many bytes, read and parsed in that time, was a flood.
func isFlood(size int, took time.Duration) bool {
	return size >= bufferSize && took < floodTime*time.Duration(size)/bufferSize
}

// readFlood has a second goroutine read while this one parses, since the kernel's part of a flood
// costs more than ours. It returns with all that was read parsed, so nothing else need know of it.
func (s *Session) readFlood(until time.Time) (total int, more bool) {
	filled := make(chan []byte, readAhead)
	var stop atomic.Bool
	var readerCore atomic.Int64
	go func() {
		defer close(filled)
		defer stop.Store(true)
		for more = true; more && !stop.Load() && !s.hasMail.Load(); {
			var data []byte
			data, more = s.readChunk()
			readerCore.Store(int64(pty.Core()))
			filled <- data
		}
	}()
	for data := range filled {
		total += len(data)
		s.guard(func() { s.parse(data) })
		buffers.Put((*buffer)(data[:bufferSize]))
		// A scheduler that saves on wake-ups leaves both on one core, with another idle.
		pty.AvoidCore(int(readerCore.Load()))
		now := time.Now()
		if now.After(until) {
			stop.Store(true)
		}
		for len(filled) == 0 && !stop.Load() && time.Since(now) < chunkWait && pty.Yield() {
		}
	}
	s.parsed()
	return total, more
}

// readChunk returns a chunk, in one of the buffers, and whether there may be more.
func (s *Session) readChunk() (data []byte, more bool) {
	data, more = buffers.Get().(*buffer)[:0], true
	for deadline := time.Now().Add(chunkWait); more && len(data) < chunkSize; {
		s.child.AwaitOutput(deadline)
		n, _ := s.child.Read(data[len(data):bufferSize]) // readOutput meets any error again
		data, more = data[:len(data)+n], n > 0
	}
	return data, more
}
