package session

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"boringterminal/internal/config"
)

// recording uses a little of everything that a session remembers.
const recording = "\x1b]7;file:///srv/a%20b\a\x1b]133;A\a$ \x1b]133;B\amake\r\n\x1b]133;C\a\x1b]2;✳ building\x1b\\\x1b[22t" +
	"\x1b]7501;state=working:app=agent\x1b\\\x1b]7501;state=blocked:id=eu/west:kind=permission:msg=T0s/\a" +
	"\x1b[1;38;2;1;2;3m端末 e\u0301 👍🏽 and a line that wraps\r\n\x1b]8;id=k;https://example.com/\x1b\\li\x1b]8;;\a-\x1b]8;id=k;https://example.com/\ank\x1b]8;;\a\r\n" +
	"\x1b[?1049h\x1b[>5u\x1b[?1h\x1b[2;3r\x1b(0lqk\x1b(B\x1b[?2026hfull\x1b]133;A\a\x1b[?u\x1b[?2026l\x1b[r\x1b[?1049l" +
	"\x1b]99;i=1:d=0;half \a\x1b]99;i=1;a notice\a\x1bP$qm\x1b\\\x1b_Ga=T,f=24,s=1,v=1,i=3,C=1,m=1;AQ\x1b\\\x1b_Gm=0;ID\x1b\\" +
	"\x1b]4;1;#102030\a\x1b]4;1;?\a\x1b]2;other\a\x1b[23t\x1b7\x1b[H\x1b8x\x1b[3b\x1b[?1$p\x1b[6n"

func idle(t testing.TB) *Session {
	s, err := New(Options{ID: 1, Host: &rig{}, Name: "n", Size: Size{Cols: 20, Rows: 4}, Settings: &defaults})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func stateOf(s *Session) ([]byte, error) {
	frozen, err := s.freeze()
	return bytes.Join(frozen.State, nil), err
}

func asJSON(result ReplayResult) string {
	data, _ := json.Marshal(result)
	return string(data)
}

// outcome plays stream into a session that is frozen and adopted by another at each of the offsets.
func outcome(t testing.TB, stream []byte, offsets ...int) string {
	s, done := idle(t), 0
	var replies []byte
	for _, offset := range offsets {
		replies, done = append(replies, s.core.write(stream[done:offset])...), offset
		state, err := stateOf(s)
		s.Discard()
		if s = idle(t); err == nil {
			err = s.Adopt(-1, 0, state)
		}
		if err != nil {
			t.Fatalf("at %d: %v", offset, err)
		}
	}
	defer s.Discard()
	replies = append(replies, s.core.write(stream[done:])...)
	return asJSON(s.core.result(replies)) + string(s.core.term.AppendTranscript(nil, 100))
}

func TestFreezingAtAnyOffsetChangesNothing(t *testing.T) {
	want := outcome(t, []byte(recording))
	for offset := range len(recording) {
		if got := outcome(t, []byte(recording), offset); got != want {
			t.Fatalf("frozen after %q:\n got %q\nwant %q", recording[max(0, offset-20):offset], got, want)
		}
	}
}

func TestFreezingShuffledOutputChangesNothing(t *testing.T) {
	pieces := strings.SplitAfter(recording, "\x1b")
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 0))
		var stream []byte
		for range 80 {
			i := random.IntN(len(pieces))
			stream = append(stream, strings.Join(pieces[i:min(i+3, len(pieces))], "")...)
		}
		offsets := random.Perm(len(stream))[:4]
		slices.Sort(offsets)
		if got, want := outcome(t, stream, offsets...), outcome(t, stream); got != want {
			t.Fatalf("seed %d, frozen at %v:\n got %q\nwant %q", seed, offsets, got, want)
		}
	}
}

// The fixture was frozen in the middle of the recording's query for its colour, and never changes.
func TestFirstSnapshotFormatStillOpens(t *testing.T) {
	state, err := os.ReadFile("testdata/frozen1")
	s := idle(t)
	defer s.Discard()
	if err == nil {
		err = s.Adopt(-1, 0, state)
	}
	if err != nil {
		t.Fatal(err)
	}
	reply, summary := string(s.core.write([]byte("?\a"))), s.summary.current()
	if reply != "\x1b]4;1;rgb:1010/2020/3030\a" || summary.Name != "fixture" || summary.Cwd != "/srv/a b" || summary.Reason.Message != "OK?" ||
		!strings.HasPrefix(s.core.term.Contents(true), "$ make\n端末") {
		t.Errorf("reply %q, summary %+v, text %q", reply, summary, s.core.term.Contents(true))
	}
}

func FuzzFrozenSession(f *testing.F) {
	state, err := os.ReadFile("testdata/frozen1")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(state)
	f.Fuzz(func(t *testing.T, state []byte) {
		s := idle(t)
		defer s.Discard()
		// The trial runs unguarded, so a panic fails here. It must foretell what the real thing does.
		if tried, adopted := Check(state), s.Adopt(-1, 0, state); (tried == nil) != (adopted == nil) {
			t.Fatalf("the trial gave %v, and adoption %v", tried, adopted)
		}
		s.core.write([]byte(recording))
		row, col, _, _ := s.core.term.Cursor()
		if cols, rows := s.core.term.Size(); cols != s.viewers.size.Cols || rows != s.viewers.size.Rows || row < 0 || row >= rows || col < 0 || col >= cols {
			t.Fatalf("a %dx%d terminal in a session of %v, with its cursor at %d,%d", cols, rows, s.viewers.size, row, col)
		}
		if again, err := stateOf(s); err != nil || Check(again) != nil {
			t.Fatalf("it cannot be frozen again: %v", err)
		}
	})
}

func TestReplay(t *testing.T) {
	got, err := Replay(iotest.OneByteReader(bytes.NewReader([]byte(recording))), 20, 4, config.Default())
	if err != nil || got.Title != "✳ building" || got.Cwd != "/srv/a b" || got.State != "needs-you" || !got.Blocked || len(got.Records) != 2 ||
		!slices.Equal(got.History, []string{"$ make"}) || got.Screen[2] != "li-nk" || got.Cursor != (Cursor{4, 5}) ||
		!slices.Equal(got.Links, []Link{{"link", "https://example.com/"}}) || !strings.HasSuffix(got.Replies, "\x1b[4;5R") {
		t.Errorf("got %s, %v", asJSON(got), err)
	}
	empty, _ := Replay(strings.NewReader(""), 2, 1, config.Default())
	const want = `{"title":"","cwd":"","state":"idle","blocked":false,"records":[],"screen":[""],"history":[],"cursor":{"row":1,"col":1},"replies":"","links":[]}`
	if asJSON(empty) != want {
		t.Errorf("got %s, want %s", asJSON(empty), want)
	}
	if _, err := Replay(iotest.ErrReader(os.ErrClosed), 2, 1, config.Default()); err != os.ErrClosed {
		t.Errorf("a failed read gave %v", err)
	}
}
