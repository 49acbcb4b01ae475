// Package mux carries many streams over one connection, so that none delays another's small writes.
//
// A general multiplexer cannot promise that: once bytes are handed to ssh they queue in its buffers,
// the kernel's and a router's, and a key waits behind them. So bulk is held back here, to the rate
// at which no queue forms (pacer.go), and a stream that says little goes straight through.
//
// A frame is a kind, a stream's number in four bytes, a length in two, and that many bytes.
// The format is frozen. Readers skip kinds that they do not know.
package mux

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"
)

type kind byte

const (
	kindOpen      kind = 'O'
	kindData      kind = 'D'
	kindBulk      kind = 'B' // data that is answered with a kindAck, to time the link
	kindAck       kind = 'A'
	kindCredit    kind = 'C' // the sender has read another creditStep bytes
	kindClose     kind = 'X'
	kindHeartbeat kind = 'H'
)

const (
	headerSize = 7
	maxStreams = 512
	// maxBacklog is reached only by a peer that asks for answers and does not read them.
	maxBacklog = 16 << 20

	heartbeatEvery = 2 * time.Second
	// MaxSilence is how long a peer may send nothing. It outlasts a hiccup in Wi-Fi.
	MaxSilence = 10 * time.Second
)

// The reasons, besides the connection's own, for which a Mux ends.
var (
	ErrSilent   = errors.New("the other side has stopped answering")
	ErrProtocol = errors.New("the other side broke the link's protocol")
)

// A Mux is one end of a connection. One end opens streams and the other serves them.
type Mux struct {
	serve func(*Stream) // nil at the end that opens
	pacer *pacer
	wake  chan struct{} // there is a backlog
	done  chan struct{}

	mu      sync.Mutex
	streams map[uint32]*Stream
	lastID  uint32
	backlog []byte
	heard   time.Time // by the wall clock, which unlike the monotonic one counts a sleep
	err     error
}

// Client starts the end that opens streams. The caller closes r and w once it is done.
func Client(r io.Reader, w io.Writer) *Mux { return Server(r, w, nil) }

// Server starts the end that calls serve, on a new goroutine, for each stream that the other opens.
func Server(r io.Reader, w io.Writer, serve func(*Stream)) *Mux {
	m := &Mux{
		serve: serve, wake: make(chan struct{}, 1), done: make(chan struct{}),
		streams: map[uint32]*Stream{}, heard: time.Now().Round(0),
	}
	m.pacer = newPacer(m.done)
	go func() { m.fail(m.readFrames(bufio.NewReaderSize(r, 64<<10))) }()
	go func() { m.fail(m.writeFrames(w)) }()
	go func() { m.fail(m.keepAlive()) }()
	return m
}

// Done is closed when the Mux has ended, and every stream with it.
func (m *Mux) Done() <-chan struct{} { return m.done }

// Err returns why it ended, or nil.
func (m *Mux) Err() error {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.err
}

// Close ends it.
func (m *Mux) Close() { m.fail(io.ErrClosedPipe) }

func (m *Mux) fail(err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.err != nil {
		return
	}
	m.err = err
	close(m.done)
	for _, s := range m.streams {
		s.changed.Broadcast()
	}
}

// Open starts a stream, without waiting for the other end.
func (m *Mux) Open() (*Stream, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.err != nil {
		return nil, m.err
	}
	if len(m.streams) >= maxStreams {
		return nil, fmt.Errorf("the link carries %d streams, which is the limit", maxStreams)
	}
	m.lastID++
	m.send(kindOpen, m.lastID, nil)
	return m.addStream(m.lastID), nil
}

// send queues a frame. The caller holds mu.
func (m *Mux) send(k kind, id uint32, payload []byte) {
	m.backlog = binary.BigEndian.AppendUint32(append(m.backlog, byte(k)), id)
	m.backlog = append(binary.BigEndian.AppendUint16(m.backlog, uint16(len(payload))), payload...)
	select {
	case m.wake <- struct{}{}:
	default:
	}
}

func (m *Mux) writeFrames(w io.Writer) error {
	var frames []byte
	for {
		select {
		case <-m.done:
			return nil
		case <-m.wake:
		}
		m.mu.Lock()
		frames, m.backlog = m.backlog, frames[:0]
		m.mu.Unlock()
		if _, err := w.Write(frames); err != nil {
			return err
		}
	}
}

func (m *Mux) readFrames(r io.Reader) error {
	buf := make([]byte, headerSize+1<<16)
	for {
		if _, err := io.ReadFull(r, buf[:headerSize]); err != nil {
			return err
		}
		payload := buf[headerSize:][:binary.BigEndian.Uint16(buf[5:])]
		if _, err := io.ReadFull(r, payload); err != nil {
			return err
		}
		if err := m.receive(kind(buf[0]), binary.BigEndian.Uint32(buf[1:]), payload); err != nil {
			return err
		}
	}
}

func (m *Mux) receive(k kind, id uint32, payload []byte) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	switch {
	case m.err != nil:
		return m.err
	case len(m.backlog) > maxBacklog:
		return fmt.Errorf("%w: it does not read", ErrProtocol)
	case m.silent(): // these bytes are stale, and may be keys
		return ErrSilent
	}
	m.heard = time.Now().Round(0)
	s := m.streams[id]
	switch k {
	case kindOpen:
		if m.serve == nil || s != nil || len(m.streams) >= 2*maxStreams { // closing takes this end longer
			return fmt.Errorf("%w: it may not open that stream", ErrProtocol)
		}
		go m.serve(m.addStream(id))
		return nil
	case kindAck:
		m.pacer.acknowledge()
		return nil
	case kindBulk:
		m.send(kindAck, 0, nil)
	}
	if s == nil { // this end has closed it
		return nil
	}
	return s.receive(k, payload)
}

func (m *Mux) silent() bool { return time.Since(m.heard) > MaxSilence }

func (m *Mux) keepAlive() error {
	ticker := time.NewTicker(heartbeatEvery)
	defer ticker.Stop()
	for {
		select {
		case <-m.done:
			return nil
		case <-ticker.C:
		}
		m.mu.Lock()
		silent := m.silent()
		m.send(kindHeartbeat, 0, nil)
		m.mu.Unlock()
		if silent {
			return ErrSilent
		}
	}
}
