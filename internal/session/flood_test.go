package session

import (
	"bytes"
	"fmt"
	"io"
	"log"
	"math"
	"os"
	"strings"
	"testing"
	"time"

	"boringterminal/internal/pty"
	"boringterminal/internal/wire"
)

// readingAhead returns a flooded session whose reader has brought something.
func readingAhead(t *testing.T, output string) *Session {
	s := flooded(t, output)
	s.output.ahead = s.process.child.ReadAhead()
	t.Cleanup(s.catchUp)
	for !s.output.ahead.Waiting() {
		time.Sleep(time.Millisecond)
	}
	return s
}

func TestReadingAheadLosesAndRepeatsNothing(t *testing.T) {
	for _, turn := range []time.Duration{0, time.Hour} {
		s := readingAhead(t, numberedLines("\r\n"))
		turns, total := 0, 0
		for n, more := 0, true; more; turns, total = turns+1, total+n {
			n, more = s.readFlood(time.Now().Add(turn))
		}
		if s.core.term.Contents(true) != numberedLines("\n") || total != len(numberedLines("\r\n")) {
			t.Errorf("with turns of %v, the text differs or %d is not its length", turn, total)
		}
		if (turns > 1) != (turn == 0) {
			t.Errorf("with turns of %v, it took %d", turn, turns)
		}
	}
}

func TestReadingAheadGivesWayToARequest(t *testing.T) {
	s := readingAhead(t, numberedLines("\r\n"))
	s.post(func() {})
	if n, more := s.readFlood(time.Now().Add(time.Hour)); !more || n > pty.MaxChunk {
		t.Errorf("more is %v, after %d bytes", more, n)
	}
}

func TestWhatWasReadAheadComesBeforeAnyOtherRead(t *testing.T) {
	for name, read := range map[string]func(*Session) (int, bool){
		"a drain":          func(s *Session) (int, bool) { return s.readOutput(math.MaxInt, false) },
		"a hidden session": (*Session).readBatch,
	} {
		s := readingAhead(t, numberedLines("\r\n"))
		for more := true; more; {
			_, more = read(s)
		}
		if s.output.ahead != nil || s.core.term.Contents(true) != numberedLines("\n") {
			t.Errorf("in %s, the text differs or the reader goes on", name)
		}
	}
}

// The next build reads on from where this one stopped.
func TestAFrozenSessionHoldsWhatWasReadAhead(t *testing.T) {
	s := readingAhead(t, numberedLines("\r\n"))
	thaw, served := make(chan struct{}), make(chan struct{})
	close(thaw)
	go func() {
		defer close(served)
		for !s.mail.waiting.Load() {
			time.Sleep(time.Millisecond)
		}
		s.readMail()
	}()
	frozen, err := s.Suspend(t.Context(), thaw)
	if <-served; err != nil {
		t.Fatal(err)
	}
	next := idle(t)
	if err := next.Adopt(frozen.FD, frozen.PID, bytes.Join(frozen.State, nil)); err != nil {
		t.Fatal(err)
	}
	if next.readOutput(math.MaxInt, false); next.core.term.Contents(true) != numberedLines("\n") {
		t.Errorf("the text differs, with %d lines of history", next.core.term.Top())
	}
}

// A reader that went on would read whatever is next given its descriptor's number.
func TestClosingEndsReadingAhead(t *testing.T) {
	s := readingAhead(t, numberedLines("\r\n"))
	s.process.exitCode = new(0) // there is no process to hang up on
	r := s.output.ahead
	s.Close()
	s.readMail()
	if !r.Stopped() {
		t.Error("the reader goes on")
	}
	r.Finish(func([]byte) { t.Error("the reader had not ended") })
}

func TestReadingAheadGoesOnAfterAPanic(t *testing.T) {
	log.SetOutput(io.Discard)
	s := readingAhead(t, "\x1b]52;c;aGk=\a"+numberedLines("\r\n"))
	s.readFlood(time.Now().Add(time.Hour))
	if text := s.core.term.Contents(true); !strings.Contains(text, "screen was lost") || !strings.HasSuffix(text, "08999\n") {
		t.Errorf("the text is %.100q to %q", text, text[max(len(text)-100, 0):])
	}
}

func TestAFloodThroughAMacsSmallQueueArrivesWhole(t *testing.T) {
	t.Parallel()
	launch := launchOf(t, "sh", "-c", `read x; awk 'BEGIN { for (i = 0; i < 9000; i++) printf "%070d\n", i }'; read x`)
	launch.System = pty.Mac
	r := newRig(t, defaults).start(launch)
	r.View(r, Viewing{Size: DefaultSize})
	r.enter()
	if text := r.awaitText("08999\n"); text != "\n"+numberedLines("\n") {
		t.Errorf("the text differs, with %d bytes", len(text))
	}
}

// BenchmarkFlood is the whole way from a program to the frames, with each system's queue.
func BenchmarkFlood(b *testing.B) {
	const size = 32 << 20
	for name, system := range map[string]pty.System{"native": pty.Native, "mac": pty.Mac} {
		b.Run(name, func(b *testing.B) {
			r := &rig{}
			s, err := New(Options{ID: 1, Host: r, Size: DefaultSize, Settings: &defaults})
			if err == nil {
				script := fmt.Sprintf(`while read x; do yes %070d | head -c %d; printf '\a'; done`, 0, size)
				err = s.Start(Launch{Command: pty.Command{Path: "/bin/sh", Args: []string{"sh", "-c", script}, Env: os.Environ(), Dir: "/", System: system}})
			}
			if err != nil {
				b.Fatal(err)
			}
			r.Session = s
			s.Run()
			defer s.Close()
			s.View(r, Viewing{Size: DefaultSize})
			b.SetBytes(size)
			for rang := make(chan error, 1); b.Loop(); {
				r.enter()
				s.Wait([]wire.State{wire.NeedsYou}, func(_ wire.Session, err error) { rang <- err })
				if err := <-rang; err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
