package pty

import (
	"iter"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// Output of floodSize bytes within floodTime is a flood. Output that is slow to parse is not,
	// so what is read ahead never takes long to catch up with, and Ctrl-C is not late.
	floodSize, floodTime = 64 << 10, 2 * time.Millisecond
	// The parser is handed a flood in chunks of at least chunkSize. So many may be waiting that
	// reading goes on while the window draws a picture on the parser's core.
	chunkSize, readAhead = 16_000, 48
	// chunkWait is how long a flood takes to fill one, and so how long its reader and its parser
	// stay awake for it. Waking a core costs more than parsing a chunk.
	chunkWait = floodTime * chunkSize / floodSize
)

// MaxChunk is the most that a Flood brings at once. It has room for one more read than a chunk needs.
const MaxChunk = 24 << 10

type chunk = [MaxChunk]byte

var chunks = sync.Pool{New: func() any { return new(chunk) }}

// IsFlood reports whether a batch of so many bytes, read and parsed in that time, was a flood.
func IsFlood(size int, took time.Duration) bool {
	return size >= floodSize && took < floodTime*time.Duration(size)/floodSize
}

// A Flood is a second goroutine that reads output while the terminal's own parses it, since the
// kernel's part costs more than ours. It ends when the output pauses, or when it is stopped.
type Flood struct {
	filled      chan []byte // closed when it has ended
	stop, ended atomic.Bool
	core        atomic.Int64 // that it last ran on
}

// ReadAhead starts a Flood. Nothing else may read or close the terminal until that has ended.
func (p *PTY) ReadAhead() *Flood {
	stream := p.stream()
	f := &Flood{filled: make(chan []byte, readAhead)}
	go func() {
		defer f.ended.Store(true)
		defer close(f.filled)
		for !f.stop.Load() {
			data := readChunk(stream)
			if len(data) == 0 {
				return
			}
			f.core.Store(int64(currentCore()))
			f.filled <- data
		}
	}()
	return f
}

func readChunk(stream streamer) []byte {
	data, size := chunks.Get().(*chunk), 0
	for deadline := time.Now().Add(chunkWait); size < chunkSize; {
		n := stream.Read(data[size:], deadline)
		size += n
		if n == 0 {
			break
		}
	}
	return data[:size]
}

// Chunks yields what is read, until the Flood has ended. A chunk is valid until the next.
func (f *Flood) Chunks() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for data := range f.filled {
			goOn := yield(data)
			recycle(data)
			// A scheduler that saves on wake-ups leaves both on one core, with another idle.
			avoidCore(int(f.core.Load()))
			if !goOn {
				return
			}
			for start := time.Now(); !f.Waiting() && !f.ended.Load() && time.Since(start) < chunkWait && yieldCore(); {
			}
		}
	}
}

// Waiting reports whether there is a chunk to be had at once.
func (f *Flood) Waiting() bool { return len(f.filled) > 0 }

// Stop has the Flood end after the chunk that it is reading.
func (f *Flood) Stop() { f.stop.Store(true) }

// Stopped reports whether Stop was called, so that the end is no sign of a pause in the output.
func (f *Flood) Stopped() bool { return f.stop.Load() }

// Finish stops the Flood, and passes all that it has read to take. It has ended when Finish returns.
func (f *Flood) Finish(take func([]byte)) {
	f.Stop()
	for data := range f.filled {
		take(data)
		recycle(data)
	}
}

func recycle(data []byte) { chunks.Put((*chunk)(data[:cap(data)])) }
