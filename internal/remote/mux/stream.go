package mux

import (
	"bytes"
	"fmt"
	"io"
	"sync"
	"time"
)

const (
	// window is how much a stream may send that has not been read: 5 MB/s at 100 ms.
	window     = 512 << 10
	creditStep = 64 << 10

	// A stream is not paced while it stays under quietRate bytes a second, give or take quietBurst.
	// That is ample for keys and their echo, and a burst is 5 ms of a link of 10 Mbit/s.
	quietRate  = 64 << 10
	quietBurst = 100 * time.Millisecond
)

// A Stream is a two-way byte stream. One goroutine may read while another writes.
type Stream struct {
	mux     *Mux
	id      uint32
	changed *sync.Cond // on mux.mu, which guards the rest

	unread     bytes.Buffer
	uncredited int // read, and not yet given back to the other end
	credit     int
	busyUntil  time.Time // when it would have sent everything at quietRate

	peerClosed, closed bool
}

func (m *Mux) addStream(id uint32) *Stream {
	s := &Stream{mux: m, id: id, changed: sync.NewCond(&m.mu), credit: window}
	m.streams[id] = s
	return s
}

func (s *Stream) receive(k kind, payload []byte) error {
	defer s.changed.Broadcast()
	switch k {
	case kindData, kindBulk:
		if s.unread.Len()+len(payload) > window {
			return fmt.Errorf("%w: it sent more than it had room for", ErrProtocol)
		}
		s.unread.Write(payload)
	case kindCredit:
		s.credit = min(s.credit+creditStep, window)
	case kindClose:
		s.peerClosed = true
	}
	return nil
}

// err returns why nothing more can be done with the stream.
func (s *Stream) err() error {
	switch {
	case s.closed:
		return io.ErrClosedPipe
	case s.mux.err == io.EOF: // the stream itself had not ended
		return io.ErrUnexpectedEOF
	}
	return s.mux.err
}

func (s *Stream) Read(p []byte) (int, error) {
	s.mux.mu.Lock()
	defer s.mux.mu.Unlock()
	for s.unread.Len() == 0 && !s.peerClosed && s.err() == nil {
		s.changed.Wait()
	}
	if err := s.err(); err != nil {
		return 0, err
	}
	n, err := s.unread.Read(p)
	for s.uncredited += n; s.uncredited >= creditStep; s.uncredited -= creditStep {
		s.mux.send(kindCredit, s.id, nil)
	}
	return n, err
}

func (s *Stream) Write(p []byte) (written int, err error) {
	for written < len(p) {
		n, quiet, err := s.reserve(min(len(p)-written, s.mux.pacer.chunkSize()))
		if err != nil {
			return written, err
		}
		chunk := p[written:][:n]
		if quiet {
			s.mux.pacer.charge(n)
			s.send(kindData, chunk)
		} else {
			s.mux.pacer.send(n, func() { s.send(kindBulk, chunk) })
		}
		written += n
	}
	return written, nil
}

// reserve waits for credit, takes up to n bytes of it, and says whether they may skip the pacer.
func (s *Stream) reserve(n int) (reserved int, quiet bool, err error) {
	s.mux.mu.Lock()
	defer s.mux.mu.Unlock()
	for s.credit == 0 && !s.peerClosed && s.err() == nil {
		s.changed.Wait()
	}
	if err := s.err(); err != nil {
		return 0, false, err
	}
	if s.peerClosed {
		return 0, false, io.ErrClosedPipe
	}
	n = min(n, s.credit)
	s.credit -= n
	now := time.Now()
	busy := max(s.busyUntil.Sub(now), 0) + timeToSend(n, quietRate)
	s.busyUntil = now.Add(min(busy, quietBurst))
	return n, busy <= quietBurst, nil
}

func (s *Stream) send(k kind, payload []byte) {
	s.mux.mu.Lock()
	defer s.mux.mu.Unlock()
	s.mux.send(k, s.id, payload)
	if k == kindBulk { // waiting for the pacer was no rest
		s.busyUntil = time.Now().Add(quietBurst)
	}
}

// Close frees the stream. The other end can still read what was written.
func (s *Stream) Close() error {
	s.mux.mu.Lock()
	defer s.mux.mu.Unlock()
	if !s.closed {
		s.closed = true
		delete(s.mux.streams, s.id)
		s.mux.send(kindClose, s.id, nil)
		s.changed.Broadcast()
	}
	return nil
}
