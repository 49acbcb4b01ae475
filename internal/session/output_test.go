package session

import (
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"boringterminal/internal/input"
	"boringterminal/internal/pty"
)

// flooded returns a session, not running, whose child's output is a file: it never pauses.
func flooded(t *testing.T, output string) *Session {
	path := filepath.Join(t.TempDir(), "output")
	if err := os.WriteFile(path, []byte(output), 0o600); err != nil {
		t.Fatal(err)
	}
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	s, err := New(Options{ID: 1, Host: &rig{T: t}, Size: DefaultSize, Settings: &defaults})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Discard(); _ = file.Close() })
	s.child = pty.Adopt(int(file.Fd()), 1)
	return s
}

func numberedLines(lineEnd string) string {
	var out strings.Builder
	for i := range 9000 {
		fmt.Fprintf(&out, "%070d%s", i, lineEnd)
	}
	return out.String()
}

func TestReadingAheadLosesAndRepeatsNothing(t *testing.T) {
	for _, turn := range []time.Duration{0, time.Hour} {
		s := flooded(t, numberedLines("\r\n"))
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
	s := flooded(t, numberedLines("\r\n"))
	s.post(func() {})
	if _, more := s.readFlood(time.Now().Add(time.Hour)); !more || s.core.term.Contents(true) != "" {
		t.Errorf("more is %v, with %d lines of history", more, s.core.term.Top())
	}
}

func TestAFloodIsLargeAndQuick(t *testing.T) {
	for _, c := range []struct {
		size int
		took time.Duration
		want bool
	}{
		{bufferSize, time.Millisecond, true},
		{3 << 20, floodTurn, true},
		{bufferSize, 3 * time.Millisecond, false},
		{512 << 10, floodTurn, false},
		{4 << 10, time.Microsecond, false},
	} {
		if got := isFlood(c.size, c.took); got != c.want {
			t.Errorf("%d bytes in %v: got %t", c.size, c.took, got)
		}
	}
}

func TestOnlyAHiddenFloodRestsAfterAKey(t *testing.T) {
	hidden, shown := flooded(t, ""), flooded(t, "")
	shown.display.to = &rig{T: t}
	shown.Key(input.Key{Code: 'a'})
	key := *lastKey.Load()
	end := key.Add(rightOfWay)
	if got := hidden.restUntil(key); !got.Equal(end) {
		t.Errorf("the hidden one rests for %v", got.Sub(key))
	}
	if !hidden.restUntil(end).IsZero() || !shown.restUntil(key).IsZero() {
		t.Error("one rests for too long, or while it is shown")
	}
}

func TestAHiddenFloodGoesOnWhileKeysNeverStop(t *testing.T) {
	s := flooded(t, numberedLines("\r\n"))
	for range len(numberedLines("\r\n"))/bufferSize + 1 {
		lastKey.Store(new(time.Now()))
		s.step()
	}
	if s.core.term.Contents(true) != numberedLines("\n") {
		t.Errorf("it got to line %d", s.core.term.Top())
	}
}

func TestReadingAheadGoesOnAfterAPanic(t *testing.T) {
	log.SetOutput(io.Discard)
	s := flooded(t, "\x1b]52;c;aGk=\a"+numberedLines("\r\n"))
	s.readFlood(time.Now().Add(time.Hour))
	if text := s.core.term.Contents(true); !strings.Contains(text, "screen was lost") || !strings.HasSuffix(text, "08999\n") {
		t.Errorf("the text is %.100q to %q", text, text[max(len(text)-100, 0):])
	}
}
