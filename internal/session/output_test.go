package session

import (
	"fmt"
	"os"
	"os/exec"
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
	s.process.child = pty.Adopt(int(file.Fd()), bystander(t))
	return s
}

// bystander returns a child that does nothing until the test ends.
func bystander(t *testing.T) int {
	child := exec.Command("sleep", "600")
	if err := child.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = child.Process.Kill()
		_ = child.Wait()
	})
	return child.Process.Pid
}

func numberedLines(lineEnd string) string {
	var out strings.Builder
	for i := range 9000 {
		fmt.Fprintf(&out, "%070d%s", i, lineEnd)
	}
	return out.String()
}

func TestOnlyAHiddenFloodRestsAfterAKey(t *testing.T) {
	hidden, shown := flooded(t, ""), flooded(t, "")
	shown.viewers.show(&rig{T: t}, Viewing{})
	shown.KeyFrom(nil, input.Key{Code: 'a'})
	key := *lastKey.Load()
	end := key.Add(rightOfWay)
	if got := hidden.viewers.restUntil(key); !got.Equal(end) {
		t.Errorf("the hidden one rests for %v", got.Sub(key))
	}
	if !hidden.viewers.restUntil(end).IsZero() || !shown.viewers.restUntil(key).IsZero() {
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
