package service

import (
	"bufio"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"boringterminal/internal/client"
	"boringterminal/internal/input"
	"boringterminal/internal/view"
	"boringterminal/internal/vt/grid"
	"boringterminal/internal/wire"
)

func TestWindowTypesAndSees(t *testing.T) {
	in := startService(t)
	id, w := in.run(`printf '\033[?1h\033[?1000h\033[?1006hready\n'; cat -v`), in.window()
	w.Show(showing(id, 40, 5))
	w.awaitPicture(id, "ready")
	w.Key(id, input.Key{Code: 'a', Text: "a"})
	w.Key(id, input.Key{Code: input.KeyUp})
	w.Mouse(id, input.Mouse{Button: input.ButtonLeft, Col: 2, Row: 3})
	w.awaitPicture(id, "a^[OA^[[<0;3;4M")

	copied := make(chan string)
	w.Command(id, view.Command{Op: view.SelectBegin, Unit: view.Words})
	w.Ask(id, view.Command{Op: view.SelectedText}, func(text string, err error) { copied <- fmt.Sprint(text, " ", err) })
	if got := <-copied; got != "ready <nil>" {
		t.Errorf("copied %q", got)
	}
	other := in.run("echo ready, ready; read x")
	in.awaitText(other, "ready")
	in.run("read x")
	if got, err := w.Search(in.ctx, "ready"); err != nil || !slices.Equal(got, []wire.Matches{{ID: id, Count: 1, Newest: "ready"}, {ID: other, Count: 2, Newest: "ready, ready"}}) {
		t.Errorf("found %v, %v", got, err)
	}
}

func TestFocus(t *testing.T) {
	in := startService(t)
	const script = `while read line; do printf '\a%s!\n' "$line"; done`
	front, back, w := in.run(script), in.run(script), in.window()
	ring := func(id wire.ID, word string) wire.Session {
		in.enter(id, word)
		in.awaitText(id, word+"!")
		return in.summary(id)
	}
	show := showing(front, 80, 24)
	w.Show(show)
	in.await("focus", func() bool { return in.summary(front).Focused })
	if a, b := ring(front, "one"), ring(back, "one"); a.Dot() || !b.Dot() {
		t.Errorf("the focused session has %+v, and the other %+v", a.Reason, b.Reason)
	}
	show.Keyboard = false
	w.Show(show)
	in.await("the keyboard to go", func() bool { return !in.summary(front).Focused })
	if !ring(front, "two").Dot() {
		t.Error("no dot behind another window")
	}

	focused := make(chan error)
	go func() { focused <- in.Focus(in.ctx, back) }()
	w.Show(showing(awaitEvent[client.Select](w).ID, 80, 24))
	in.must(<-focused)
	in.await("the dot to go", func() bool { s := in.summary(back); return s.Focused && !s.Dot() })
	w.Client.Close()
	in.await("focus to end with the window", func() bool { return !in.summary(back).Focused })
	in.must(in.MarkUnread(in.ctx, back))
	if !in.summary(back).Dot() {
		t.Error("no dot after marking it unread")
	}
}

func TestSecondWindowHandsOver(t *testing.T) {
	in := startService(t)
	w := in.window()
	if _, err := in.Attach(in.ctx, func(client.Event) {}); !errors.Is(err, wire.ErrWindowExists) {
		t.Fatalf("a second window got %v", err)
	}
	id := in.open(wire.Open{Focus: true})
	in.must(in.Raise(in.ctx, wire.Raise{}))
	awaitEvent[client.Raise](w)
	if selected := awaitEvent[client.Select](w); selected.ID != id {
		t.Errorf("selected %d", selected.ID)
	}
	in.must(in.Stop(in.ctx, true))
	awaitEvent[client.Stopped](w)
}

func TestHiddenSessionsFollowTheWindowsSize(t *testing.T) {
	in := startService(t)
	shown, hidden, half := in.run("read x"), in.run("read x; stty size; read x"), in.run("read x")
	fixed := in.open(wire.Open{Cols: 33, Rows: 11, KeepSize: true})
	w, show := in.window(), showing(shown, 100, 30)
	show.Hidden = []wire.Pane{{ID: half, Cols: 49, Rows: 30}}
	w.Show(show)
	in.await("the resize", func() bool { return in.summary(hidden).Cols == 100 && in.summary(half).Cols == 49 })
	in.enter(hidden, "")
	in.awaitText(hidden, "30 100")
	if kept, later := in.summary(fixed), in.summary(in.run("read x")); kept.Cols != 33 || later.Cols != 100 {
		t.Errorf("the session with its own size has %d columns, and a new one %d", kept.Cols, later.Cols)
	}
	w.Show(showing(fixed, 100, 30))
	w.Show(showing(shown, 90, 30))
	in.await("a session once shown to follow", func() bool { return in.summary(fixed).Cols == 90 })
}

func TestFramesWaitForCreditsAndOutputDoesNot(t *testing.T) {
	in := startService(t)
	id, w := in.run("read x; seq 1 100000; read x"), in.window()
	w.await("a lock", func() bool { w.withholdsCredits = true; return true })
	w.Show(showing(id, 80, 24))
	w.awaitPicture(id, "\n")
	in.enter(id, "")
	in.awaitText(id, "100000")
	_, err := w.Status(in.ctx) // whose answer follows every frame so far
	in.must(err)
	w.await("the credits to be spent", func() bool { return w.frames == wire.Credits })
	w.Credit(id)
	w.awaitPicture(id, "100000")
}

func TestThemeClipboardAndImages(t *testing.T) {
	in := startService(t)
	w := in.window()
	w.SetTheme(wire.Theme{Palette: grid.Palette{Background: grid.RGB{R: 0x12, G: 0x34, B: 0x56}}})
	_, err := w.Status(in.ctx)
	in.must(err)
	id := in.run(`printf '\033]11;?\a\033]52;c;aGk=\a\033_Ga=T,f=32,s=1,v=1,q=2;AQIDBA==\033\\'; read x`)
	in.awaitText(id, "rgb:1212/3434/5656")
	if got := awaitEvent[client.Clipboard](w); got != (client.Clipboard{ID: id, Text: "hi"}) {
		t.Errorf("got %+v", got)
	}
	for range 2 { // the second window needs the pixels again, and gets them from the upgraded service
		w.Show(showing(id, 80, 24))
		w.await("the pixels", func() bool { return len(w.images) == 1 && string(w.images[0].Pixels.Pix) == "\x01\x02\x03\x04" })
		w.Client.Close()
		in.upgrade()
		w = in.window()
	}
}

func TestLargePasteArrivesWhole(t *testing.T) {
	in := startService(t)
	text := strings.Repeat("ten bytes ", 1_000_000)
	id, w := in.run(`stty raw -echo; echo ready; while [ ! -e go ]; do sleep 0.02; done; head -c 10000000 > pasted; echo done; read x`), in.window()
	in.awaitText(id, "ready")
	in.must(w.Paste(id, text))
	_, err := w.List(in.ctx) // the paste is stuck, and nothing else is
	in.must(err)
	in.upgrade()
	in.write("go", "")
	in.awaitText(id, "done")
	if got := in.read("pasted"); sha256.Sum256([]byte(got)) != sha256.Sum256([]byte(text)) {
		t.Errorf("%d bytes arrived, which are not those pasted", len(got))
	}
}

// counter prints 1, 2, 3... until the file "stop" exists.
const counter = `i=0; while [ ! -e stop ]; do i=$((i+1)); echo $i; [ $((i%20)) = 0 ] && sleep 0.01; done; echo "end $i"; read x`

// checkCounter stops a counter, and checks that it lost and repeated nothing.
func (in *instance) checkCounter(id wire.ID) {
	in.Helper()
	in.write("stop", "")
	in.awaitText(id, "end ")
	lines := strings.Split(strings.TrimSuffix(in.text(id), "\n"), "\n")
	for i, line := range lines {
		want := fmt.Sprint(i + 1)
		if i == len(lines)-1 {
			want = fmt.Sprint("end ", i)
		}
		if line != want {
			in.Fatalf("line %d of %d is %q", i+1, len(lines), line)
		}
	}
}

func TestFiftyKillsOfTheWindowLoseNothing(t *testing.T) {
	in := prepare(t)
	in.write("config", "scrollback = 1000000\n")
	in.connect(client.Options{})
	id, waiting := in.run(counter), in.run(`printf '\a'; read x`)
	pid := in.summary(id).PID
	for range 50 {
		window := exec.Command(os.Args[0], "window", in.dirs.State)
		frames, _ := window.StdoutPipe()
		in.must(window.Start())
		_, err := bufio.NewReader(frames).ReadString('\n')
		_, _ = window.Process.Kill(), window.Wait()
		in.must(err)
		in.await("the window to be missed", func() bool { return !in.status().Window })
	}
	in.checkCounter(id)
	if s := in.summary(id); s.PID != pid || s.Focused || !in.summary(waiting).Dot() {
		t.Errorf("got %+v", in.list())
	}
}

func TestChatterReachesTheWindowWithNothingAfterIt(t *testing.T) {
	in := startService(t)
	id, w := in.run(`printf '\033]7501;state=working\a'; while read title; do printf '\033]2;%s\a' "$title"; done`), in.window()
	for _, title := range []string{"one", "two", "three"} {
		in.enter(id, title)
		w.await("the title "+title, func() bool { return len(w.sessions) == 1 && w.sessions[0].Title == title })
	}
}

func TestANoticeNamesTheShellSettingThatCannotRun(t *testing.T) {
	in := startService(t)
	in.write("config", "shell = no-such-shell -l\n")
	_, err := in.Open(in.ctx, wire.Open{Env: []string{"SHELL=/bin/sh"}})
	in.must(err)
	if notice := awaitEvent[client.Notice](in.window()); notice.Shell != "no-such-shell -l" {
		t.Errorf("the window was told %+v", notice)
	}
}
