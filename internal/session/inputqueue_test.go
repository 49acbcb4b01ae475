package session

import (
	"bytes"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestRepliesOvertakeAPasteWithoutSplittingIt(t *testing.T) {
	units := []string{"a", "端", "👍", "\x1b[201~", "\x1b[57441;2:3u"}
	rapid.Check(t, func(t *rapid.T) {
		pattern := strings.Join(rapid.SliceOfN(rapid.SampledFrom(units), 1, 9).Draw(t, "units"), "")
		typed := strings.Repeat(pattern, 4*pieceSize/len(pattern))
		var q inputQueue
		var got []byte
		room := rapid.IntRange(0, 2*pieceSize-longestKey).Draw(t, "room")
		write := func(data []byte) (int, error) {
			n := min(len(data), room)
			got, room = append(got, data[:n]...), room-n
			return n, nil
		}
		if err := q.addTyped([]byte(typed)); err != nil {
			t.Fatal(err)
		}
		q.flush(write)
		asked := len(got)
		q.addReplies([]byte("<reply>"))
		room = len(typed) + 100
		q.flush(write)

		before, after, _ := strings.Cut(string(got), "<reply>")
		whole := before
		for _, unit := range units {
			whole = strings.ReplaceAll(whole, unit, "")
		}
		if before+after != typed || len(before) > asked+pieceSize || whole != "" || !q.empty() {
			t.Fatalf("asked at %d and answered at %d, after %q", asked, len(before), whole)
		}
	})
}

func TestInputIsBounded(t *testing.T) {
	var q inputQueue
	for range 3 {
		q.addReplies(bytes.Repeat([]byte("r"), maxReplies/2))
	}
	first, second := q.addTyped(make([]byte, maxTyped)), q.addTyped([]byte("x"))
	if len(q.Replies) != maxReplies || first != nil || second == nil || len(q.Typed) != maxTyped {
		t.Errorf("%d bytes of replies and %d typed; errors %v and %v", len(q.Replies), len(q.Typed), first, second)
	}
}
