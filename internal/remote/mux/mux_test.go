package mux

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// These tests run on synctest's clock, so their times are exact and take none.

// A line is one direction of a link with an endless queue.
type line struct {
	*io.PipeReader
	delay, jitter time.Duration
	rate          float64
	cut           *atomic.Bool
	free          time.Time
	packets       chan packet
}

type packet struct {
	due  time.Time
	data []byte
}

func (l *line) Write(p []byte) (int, error) {
	l.free = time.Now().Add(max(time.Until(l.free), 0) + timeToSend(len(p), l.rate))
	if !l.cut.Load() {
		l.packets <- packet{l.free.Add(l.delay + rand.N(l.jitter+1)), bytes.Clone(p)}
	}
	return len(p), nil
}

type link struct {
	trip, jitter time.Duration
	rate         float64
	cut          atomic.Bool
}

// connect returns the opening end of a link whose other end calls serve.
func (k *link) connect(t *testing.T, serve func(*Stream)) *Mux {
	var lines [2]*line
	ctx := t.Context()
	for i := range lines {
		r, w := io.Pipe()
		l := &line{PipeReader: r, delay: k.trip / 2, jitter: k.jitter, rate: k.rate, cut: &k.cut, packets: make(chan packet, 1<<16)}
		lines[i] = l
		go func() {
			for {
				select {
				case p := <-l.packets:
					time.Sleep(time.Until(p.due))
					_, _ = w.Write(p.data)
				case <-ctx.Done():
					return
				}
			}
		}()
	}
	client := Client(lines[0], lines[1])
	Server(lines[1], lines[0], serve)
	t.Cleanup(func() {
		_, _ = lines[0].Close(), lines[1].Close()
		time.Sleep(time.Minute)
	})
	return client
}

func echo(s *Stream) {
	_, _ = io.Copy(s, s)
	_ = s.Close()
}

func open(t *testing.T, m *Mux) *Stream {
	s, err := m.Open()
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func noise(n int) []byte {
	data := make([]byte, n)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return data
}

func TestBulkFillsTheLinkAndDelaysNoKey(t *testing.T) {
	const ms = time.Millisecond
	for name, test := range map[string]struct {
		link   *link
		share  float64
		excess time.Duration // of 95 echoes in 100
	}{
		"across an ocean": {&link{trip: 100 * ms, rate: 1.25e6}, 0.85, 10 * ms},
		"nearby":          {&link{trip: 10 * ms, rate: 2e6}, 0.85, 10 * ms},
		"a poor phone":    {&link{trip: 200 * ms, rate: 1e5}, 0.7, 50 * ms},
		"with jitter":     {&link{trip: 100 * ms, jitter: 3 * ms, rate: 1.25e6}, 0.8, 15 * ms},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var arrived atomic.Int64
				m := test.link.connect(t, func(s *Stream) {
					if s.id == 1 {
						echo(s)
					}
					for buf := make([]byte, 1<<16); ; {
						n, err := s.Read(buf)
						arrived.Add(int64(n))
						if err != nil {
							return
						}
					}
				})
				keys, bulk := open(t, m), open(t, m)
				go func() { _, _ = io.Copy(bulk, rand.NewChaCha8([32]byte{})) }()
				start := time.Now()
				var excess []time.Duration
				for time.Since(start) < 20*time.Second {
					pressed := time.Now()
					_, _ = keys.Write([]byte("k"))
					if _, err := keys.Read(make([]byte, 1)); err != nil {
						t.Fatal(err)
					}
					excess = append(excess, time.Since(pressed)-test.link.trip)
				}
				slices.Sort(excess)
				share := float64(arrived.Load()) / time.Since(start).Seconds() / test.link.rate
				late := excess[len(excess)*95/100]
				t.Logf("bulk had %.0f%%; echoes were late by %v, %v at 95%%, %v at worst", 100*share, excess[len(excess)/2], late, excess[len(excess)-1])
				if share < test.share || late > test.excess {
					t.Fail()
				}
			})
		})
	}
}

func TestStreamsArriveWholeAndApart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := (&link{trip: time.Millisecond, rate: 1e8}).connect(t, func(s *Stream) {
			c := Compressed(s)
			_, _ = io.Copy(c, c)
			_, _ = c.CloseWrite(), c.Close()
		})
		unread := Compressed(open(t, m))
		go func() { _, _ = unread.Write(noise(4 * window)) }()
		for _, data := range [][]byte{nil, []byte("k"), noise(3 * window), make([]byte, 3*window)} {
			c := Compressed(open(t, m))
			go func() { _, _ = c.Write(data); _ = c.CloseWrite() }()
			if got, err := io.ReadAll(c); err != nil || !bytes.Equal(got, data) {
				t.Errorf("%d bytes came back as %d: %v", len(data), len(got), err)
			}
		}
	})
}

func TestASilentLinkEndsAndAnIdleOneDoesNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		k := &link{trip: time.Second, rate: 1e6}
		m := k.connect(t, echo)
		s := open(t, m)
		time.Sleep(10 * time.Minute)
		k.cut.Store(true)
		cut := time.Now()
		if _, err := s.Read(make([]byte, 1)); !errors.Is(err, ErrSilent) || time.Since(cut) > 13*time.Second || time.Since(cut) < 8*time.Second {
			t.Errorf("after %v: %v", time.Since(cut), err)
		}
	})
}

func TestAWrongPeerIsCutOff(t *testing.T) {
	chunk := append([]byte("D\x00\x00\x00\x01\xff\xff"), make([]byte, 0xffff)...)
	for name, frames := range map[string][]byte{
		"opens a stream": []byte("O\x00\x00\x00\x09\x00\x00"),
		"ignores credit": bytes.Repeat(chunk, 9),
	} {
		r, w := io.Pipe()
		m := Client(r, io.Discard)
		open(t, m)
		go func() { _, _ = w.Write(frames); w.Close() }()
		<-m.Done()
		r.Close()
		if !errors.Is(m.Err(), ErrProtocol) {
			t.Errorf("one that %s gave %v", name, m.Err())
		}
	}
}

func FuzzFrames(f *testing.F) {
	f.Add([]byte("O\x00\x00\x00\x01\x00\x00B\x00\x00\x00\x01\x00\x02hiA\x00\x00\x00\x00\x00\x00X\x00\x00\x00\x01\x00\x00"))
	f.Fuzz(func(t *testing.T, frames []byte) {
		m := Server(bytes.NewReader(frames), io.Discard, echo)
		<-m.Done()
		if err := m.Err(); !errors.Is(err, ErrProtocol) && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Error(err)
		}
	})
}
