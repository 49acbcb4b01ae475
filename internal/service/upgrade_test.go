package service

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"boringterminal/internal/client"
	"boringterminal/internal/input"
	"boringterminal/internal/version"
	"boringterminal/internal/wire"
)

func (in *instance) upgrade() {
	in.Helper()
	_, err := client.Upgrade(in.dirs, "")
	in.must(err)
}

func TestCounterThroughTwentyUpgrades(t *testing.T) {
	in := prepare(t)
	in.write("config", "scrollback = 1000000\n")
	in.connect(client.Options{})
	id, typed := in.run(counter), in.run("stty -echo; echo ready; cat > typed")
	in.awaitText(typed, "ready")
	before, pid := in.status(), in.summary(id).PID

	// Requests that cross an upgrade must take effect exactly once.
	stop, sent := make(chan struct{}), make(chan string)
	go func() {
		lines := ""
		for i := 0; ; i++ {
			select {
			case <-stop:
				sent <- lines
				return
			default:
			}
			if err := in.Type(in.ctx, typed, wire.Send{Data: fmt.Append(nil, i), Enter: true}); err != nil {
				t.Errorf("send %d: %v", i, err)
			}
			lines += fmt.Sprintln(i)
			_, _ = in.Read(in.ctx, id, wire.Get{})
		}
	}()
	for range 20 {
		in.upgrade()
	}
	close(stop)
	lines := <-sent
	in.await("what was sent", func() bool { return len(in.read("typed")) >= len(lines) })
	if in.read("typed") != lines {
		t.Error("a line that was sent is lost or repeated")
	}
	in.checkCounter(id)
	if after := in.status(); after.PID != before.PID || in.summary(id).PID != pid || strings.Count(in.read("service.log"), "took over 2") != 20 {
		t.Errorf("the service was %d and is %d; the counter was %d and is %d", before.PID, after.PID, pid, in.summary(id).PID)
	}
	settled := in.status().Descriptors // a Mac's watchers hold one for each file, and all have been written by now
	for range 8 {
		in.upgrade()
	}
	in.await("descriptors to level off", func() bool { return in.status().Descriptors <= settled+6 })
	in.enter(id, "")
	if code := in.wait(id, wire.Exited).ExitCode; *code != 0 {
		t.Errorf("exit code %d", *code)
	}
}

func TestUpgradeCarriesEverythingOver(t *testing.T) {
	in := startService(t)
	seen := in.watch()
	id := in.run(`stty -echo -icanon; seq 1 50; printf '\033]2;title\a\033]7501;state=blocked:id=a:msg=aGk=\a\033[?1h\033[?1049halternate\033]2;half'
		read x; printf ' read\a\033[?1049l%s' "$x" | tr -d O; echo; read x; exit 7`)
	ended := in.run("echo last words; exit 5")
	in.wait(ended, wire.Exited)
	in.awaitText(id, "alternate")
	in.must(in.Rename(in.ctx, ended, "named"))
	w := in.window()
	in.must(w.SetWindows([]byte("groups")))
	show := showing(id, 80, 24)
	show.Keyboard = false
	w.Show(show)
	w.awaitPicture(id, "alternate")
	exit := make(chan wire.Session)
	go func() { s, _ := in.Wait(in.ctx, id, wire.Exited); exit <- s }()
	state := func() string {
		list, _ := json.Marshal(in.list())
		return string(list) + in.text(id) + in.text(ended)
	}
	before := state()
	w.await("a lock", func() bool { clear(w.screens); return true })

	in.upgrade()
	if after := state(); after != before {
		t.Errorf("before:\n%s\nafter:\n%s", before, after)
	}
	awaitEvent[client.Reconnected](w)
	w.awaitPicture(id, "alternate")
	w.Key(id, input.Key{Code: input.KeyEnter})
	w.awaitPicture(id, "49\n50\n")
	if title := in.summary(id).Title; title != "half read" {
		t.Errorf("the title is %q", title)
	}
	w.Client.Close()
	in.upgrade()
	if layout := in.window().attached.Windows; string(layout) != "groups" {
		t.Errorf("the layout is %q", layout)
	}
	in.enter(id, "")
	if s := <-exit; s.ExitCode == nil || *s.ExitCode != 7 {
		t.Errorf("a wait across the upgrades gave %+v", s)
	}
	if events := seen(); !slices.Equal(events[len(events)-1:], []string{"changed:exited"}) {
		t.Errorf("events across the upgrades: %q", events)
	}
}

func TestFailedUpgradeChangesNothing(t *testing.T) {
	in := prepare(t)
	in.write("config", "scrollback = 1000000\n")
	in.connect(client.Options{})
	id, w := in.run(counter), in.window()
	in.write("other", "#!/bin/sh\n")
	// These pass the first trial, which has no sessions.
	in.write("picky", "#!/bin/sh\nmkdir \"$0.tried\" 2>/dev/null && exec echo snapshot ok\necho 'format 1 is too old' >&2; exit 1\n")
	in.write("vanishing", "#!/bin/sh\nmkdir \"$0.tried\" || rm \"$0\"\necho snapshot ok\n")
	for name, why := range map[string]string{"missing": "does not run", "other": "not boringterminal", "picky": "format 1 is too old", "vanishing": "no such file"} {
		_, err := client.Upgrade(in.dirs, in.path(name))
		in.refuses(err, why, "carries on")
		if notice := awaitEvent[client.Notice](w); !strings.Contains(notice.Text, why) {
			t.Errorf("the window was told %q", notice.Text)
		}
	}
	in.checkCounter(id)
	in.checkNothingInherited()
}

func TestBadSnapshotCostsOnlyTheScreens(t *testing.T) {
	in := startService(t)
	id := in.run(`echo before; read x; echo "after $x"; read x`)
	in.awaitText(id, "before")
	self, err := os.Executable()
	in.must(err)
	// It passes every trial, and then has the real binary resume from a snapshot that is not one.
	in.write("liar", fmt.Sprintf("#!/bin/sh\n[ \"$3\" = --trial ] && exec echo snapshot ok\nexec '%s' spoil \"$4\"\n", self))
	_, err = client.Upgrade(in.dirs, in.path("liar"))
	in.must(err)
	_, err = in.List(in.ctx) // what its connection was in the middle of is unknown
	in.refuses(err, "lost the service")
	in.connect(client.Options{})
	in.enter(id, "all")
	in.awaitText(id, "after all")
	if text, notices := in.text(id), in.status().Notices; strings.Contains(text, "before") || len(notices) == 0 {
		t.Errorf("the screen is %q, with the notices %v", text, notices)
	}
}

func TestAnotherProtocolCanStillAskForAnUpgrade(t *testing.T) {
	in := startService(t)
	id := in.run("echo alive; read x")
	conn := in.dial()
	in.must(wire.WriteHello(conn, wire.Hello{Protocol: wire.Protocol + 1}))
	hello, err := wire.ReadHello(conn)
	if _, _, end := wire.ReadPacket(conn); err != nil || hello.Protocol != wire.Protocol || end != io.EOF {
		t.Errorf("got %+v (%v), and then %v", hello, err, end)
	}
	conn = in.dial()
	in.must(wire.WriteHello(conn, wire.Hello{Protocol: wire.Protocol + 1, Upgrade: in.versioned("v2.0.0")}))
	_, err = wire.ReadHello(conn)
	if in.awaitText(id, "alive"); err != io.EOF || in.status().Version != "2.0.0" {
		t.Errorf("the request gave %v, and the version is %s", err, in.status().Version)
	}
}

func TestWindowUpgradesAnOlderServiceOnly(t *testing.T) {
	in := prepare(t)
	in.connect(client.Options{Executable: in.versioned("v0.0.1")})
	id := in.run("echo alive; read x")
	in.connect(client.Options{})
	if got := in.Service().Version; got != "0.0.1" {
		t.Errorf("a script moved the service to %s", got)
	}
	in.connect(client.Options{Upgrade: true})
	if got := in.Service().Version; got != version.String() {
		t.Errorf("a newer window left the service at %s", got)
	}
	_, err := client.Upgrade(in.dirs, in.versioned("v99.0.0"))
	in.must(err)
	in.connect(client.Options{Upgrade: true})
	if got := in.Service().Version; got != "99.0.0" {
		t.Errorf("an older window moved the service to %s", got)
	}
	in.awaitText(id, "alive")
}
