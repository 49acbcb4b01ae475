package service

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"boringterminal/internal/client"
	"boringterminal/internal/service/store"
	"boringterminal/internal/wire"
)

func TestRestoreAfterKill(t *testing.T) {
	in := startService(t)
	dir, err := filepath.EvalSymlinks(t.TempDir())
	in.must(err)
	job := in.run(`echo ran >> runs; cd ` + dir + `; seq 1 100; printf '\033[?1049hfull screen'; read x`)
	closed, named := in.run("echo secret; read x"), in.open(wire.Open{Name: "named"})
	in.must(in.Edit(in.ctx, wire.Edit{Op: wire.EditOrder, Order: []wire.ID{named}}))
	w := in.window()
	in.must(w.SetWindows([]byte("pairs")))
	w.Client.Close()
	in.await("the scrollback to be saved", func() bool {
		return strings.Contains(in.read("scrollback/1"), "100") && strings.Contains(in.read("scrollback/2"), "secret")
	})
	in.must(in.CloseSession(in.ctx, closed))
	in.await("the closed session to be deleted", func() bool {
		return in.read("scrollback/2") == "" && !strings.Contains(in.read("sessions.json"), `"id": 2`)
	})
	in.kill(syscall.SIGKILL)

	in.connect(client.Options{})
	list := in.list()
	if len(list) != 2 || list[0].ID != named || list[0].Title != "named" || list[1].ID != job || list[1].Cwd != dir {
		t.Fatalf("restored %+v", list)
	}
	in.enter(job, "echo $((6*7))")
	in.awaitText(job, "42")
	if text := in.text(job); !strings.HasPrefix(text, "1\n2\n") || !strings.Contains(text, "100\n") || !strings.Contains(text, "full screen\n["+restoredNote+"]\n") {
		t.Errorf("the text is %q", text)
	}
	if layout, runs, id := in.window().attached.Windows, in.read("runs"), in.run("read x"); string(layout) != "pairs" || runs != "ran\n" || id != named+1 {
		t.Errorf("layout %q, runs %q, next id %d", layout, runs, id)
	}
}

func TestLogoutSavesAtOnce(t *testing.T) {
	in := startService(t)
	dir := t.TempDir()
	id := in.open(wire.Open{Cwd: dir, Command: []string{"sh", "-c", "echo last words; read x"}})
	in.awaitText(id, "last words")
	in.kill(syscall.SIGTERM)
	in.must(os.Remove(dir))
	in.connect(client.Options{})
	if text := in.text(id); !strings.HasPrefix(text, "last words\n") || !strings.Contains(text, "is gone") {
		t.Errorf("the text is %q", text)
	}

	in.kill(syscall.SIGTERM)
	in.write("config", "save-scrollback = false\n")
	in.connect(client.Options{})
	if text := in.text(id); strings.Contains(text, "last words") {
		t.Errorf("with saving off, the text is %q", text)
	}
	in.kill(syscall.SIGTERM)
	if files, _ := os.ReadDir(in.path("scrollback")); len(files) != 0 || !store.HasSaved(in.dirs) {
		t.Errorf("with saving off, there is %v", files)
	}
}

func TestWindowHearsOfALostServiceAndReconnects(t *testing.T) {
	in := prepare(t)
	in.connect(client.Options{})
	id, w := in.open(wire.Open{}), in.window()
	w.Show(showing(id, 100, 24))
	in.await("the list to be saved", func() bool { return store.HasSaved(in.dirs) })
	in.must(syscall.Kill(in.Service().PID, syscall.SIGKILL))
	awaitEvent[client.Lost](w)
	awaitEvent[client.Reconnected](w)
	w.awaitPicture(id, restoredNote)
}

func TestKillWhileSavingLeavesFilesThatOpen(t *testing.T) {
	in := startService(t)
	for range 4 {
		in.awaitText(in.run("seq 1 3000; read x"), "3000")
	}
	in.kill(syscall.SIGTERM)
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 20 {
		in.connect(client.Options{})
		if list, notices := in.list(), in.Service().Notices; len(list) != 4 || len(notices) != 0 || !strings.Contains(in.text(4), "3000") {
			t.Fatalf("round %d: %d sessions, and the notices %q", round, len(list), notices)
		}
		// SIGTERM has it write every file there and then, and the kill lands among those writes.
		in.must(in.Rename(in.ctx, 1, fmt.Sprint("round ", round)))
		in.must(syscall.Kill(in.Service().PID, syscall.SIGTERM))
		time.Sleep(time.Duration(random.IntN(6000)) * time.Microsecond)
		_ = syscall.Kill(in.Service().PID, syscall.SIGKILL)
		in.awaitNoService()
	}
}

func TestDamagedStateIsReportedAndKept(t *testing.T) {
	in := prepare(t)
	in.write("sessions.json", "{damaged")
	in.connect(client.Options{})
	if notice := awaitEvent[client.Notice](in.window()); !strings.Contains(notice.Text, "set aside") || len(in.Service().Notices) != 1 {
		t.Errorf("the window was told %q, and the first client %q", notice.Text, in.Service().Notices)
	}
	in.run("read x")
	in.await("a new list", func() bool { return store.HasSaved(in.dirs) })
	if kept, _ := filepath.Glob(in.path("sessions.json.damaged-*")); len(kept) != 1 || in.read(filepath.Base(kept[0])) != "{damaged" {
		t.Errorf("kept %q", kept)
	}
}

func TestFailureToSaveIsReportedAndEndsNothing(t *testing.T) {
	in := startService(t)
	in.must(os.MkdirAll(in.path("sessions.json.tmp/in the way"), 0o700))
	id := in.run("cat")
	if notice := awaitEvent[client.Notice](in.window()); !strings.Contains(notice.Text, "cannot write in "+in.dirs.State) {
		t.Errorf("the window was told %q", notice.Text)
	}
	in.enter(id, "alive")
	in.awaitText(id, "alive\nalive")
	in.must(os.RemoveAll(in.path("sessions.json.tmp")))
	in.await("saving to resume", func() bool { return store.HasSaved(in.dirs) })
	if notices := in.status().Notices; len(notices) != 1 {
		t.Errorf("reported %v", notices)
	}
}

func TestUpgradeRemembersWhatIsUnsaved(t *testing.T) {
	in := startService(t)
	in.write("scrollback", "in the way")
	in.must(os.MkdirAll(in.path("sessions.json.tmp/in the way"), 0o700))
	in.awaitText(in.run("echo precious; read x"), "precious")
	time.Sleep(4 * time.Second) // past the first attempt at its scrollback, on all but a slow machine
	in.upgrade()
	in.must(errors.Join(os.RemoveAll(in.path("sessions.json.tmp")), os.Remove(in.path("scrollback"))))
	in.await("saving to resume", func() bool { return store.HasSaved(in.dirs) && strings.Contains(in.read("scrollback/1"), "precious") })
}

func TestAConfigLostInACrashPutsNoScreenOnTheDisk(t *testing.T) {
	in := prepare(t)
	in.write("config", "save-scrollback = false\n")
	in.connect(client.Options{})
	in.run("cat")
	for _, step := range []struct {
		config string
		saved  bool
	}{{"", false}, {"save-scrollback = true\nscrollback = 500\n", true}} {
		in.kill(syscall.SIGTERM)
		in.write("config", step.config)
		in.connect(client.Options{})
		in.kill(syscall.SIGTERM)
		if files, _ := os.ReadDir(in.path("scrollback")); (len(files) > 0) != step.saved {
			t.Errorf("with the config %q, %d screens are saved", step.config, len(files))
		}
		in.connect(client.Options{})
	}
}
