package service

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"boringterminal/internal/client"
	"boringterminal/internal/input"
	"boringterminal/internal/paths"
	"boringterminal/internal/remote"
	"boringterminal/internal/wire"
)

// fakeRelay is a relay with no ssh, to the instance in a folder. The file "link" there, if there is
// one, holds the state that it is in instead of Up.
func fakeRelay(name, folder string) error {
	dirs, err := paths.Find()
	if err != nil {
		return err
	}
	socket, far := remote.LinkTo(dirs, name).Socket, paths.In(folder)
	_, _ = os.MkdirAll(filepath.Dir(socket), 0o700), os.Remove(socket)
	var listener net.Listener
	err = paths.WithSocketAddress(socket, func(address string) (err error) {
		listener, err = net.Listen("unix", address)
		return err
	})
	status := func() remote.Status {
		if state, err := os.ReadFile(filepath.Join(folder, "link")); err == nil && len(state) > 0 {
			return remote.Status{State: remote.State(state), Error: "ssh's own words"}
		}
		return remote.Status{State: remote.Up, Host: &remote.Host{Home: folder, Env: []string{"PATH=" + os.Getenv("PATH"), "WHERE=there"}}}
	}
	serve := func(near net.Conn) {
		defer near.Close()
		in := bufio.NewReader(near)
		switch request, _ := remote.Read[remote.Request](in); request.Op {
		case remote.OpWatch:
			for last := remote.State(""); ; time.Sleep(5 * time.Millisecond) {
				if now := status(); now.State != last && remote.Write(near, now) == nil {
					last = now.State
				}
			}
		case remote.OpWire:
			_ = paths.WithSocketAddress(far.Socket(), func(address string) error {
				service, err := net.Dial("unix", address)
				if err == nil {
					go func() { _, _ = io.Copy(service, in); service.Close() }()
					_, err = io.Copy(near, service)
				}
				return err
			})
		default:
			_ = remote.Write(near, remote.Reply{})
		}
	}
	for err == nil {
		var near net.Conn
		if near, err = listener.Accept(); err == nil {
			go serve(near)
		}
	}
	return err
}

// sequential hides that a test is a *testing.T, which may be made parallel only once.
type sequential struct{ testing.TB }

// withHost returns two instances, the second a host of the first under the name "box".
func withHost(t *testing.T) (near, far *instance) {
	near, far = startService(t), startService(sequential{t})
	near.must(near.addHost(far))
	return near, far
}

func (in *instance) addHost(far *instance) error {
	if _, err := in.AddHost(in.ctx, wire.Host{Name: "box", Command: []string{far.dirs.State}}); err != nil {
		return err
	}
	return in.AwaitHost(in.ctx, "box")
}

func (in *instance) runThere(script string) wire.ID {
	in.Helper()
	return in.open(wire.Open{Host: "box", Command: []string{"sh", "-c", script}})
}

func (in *instance) awaitLink(state wire.LinkState) (row wire.Session) {
	in.Helper()
	in.await("the link to be "+string(state), func() bool {
		list := in.list()
		at := slices.IndexFunc(list, func(s wire.Session) bool { return s.Link.State == state })
		if at >= 0 {
			row = list[at]
		}
		return at >= 0
	})
	return row
}

func TestAFarSessionIsLikeAnyOther(t *testing.T) {
	near, far := withHost(t)
	far.must(os.Mkdir(far.path("src"), 0o700))
	here := near.run("cat")
	id := near.open(wire.Open{Host: "box", Cwd: "~/src", Env: []string{"SECRET=here"}, Placement: wire.Placement{Split: here},
		Command: []string{"sh", "-c", `echo "[$WHERE$SECRET]"; read x; printf '\033]7501;state=blocked\a'; cat`}})
	near.awaitText(id, "[there]")
	near.enter(id, "go")
	if s := near.wait(id, wire.Blocked); s.ID != id || s.Host != "box" || s.CwdHost != "box" || !near.summary(id).Dot() {
		t.Errorf("the wait gave %+v", s)
	}
	near.must(near.Rename(near.ctx, id, "agent"))
	beside := near.open(wire.Open{Beside: id, Command: []string{"cat"}})
	if a, b := near.summary(id), near.summary(beside); a.Title != "agent" || b.Host != "box" || !sameDir(b.Cwd, far.path("src")) {
		t.Errorf("they are %+v and %+v", a, b)
	}
	if got, err := near.Search(near.ctx, "there"); err != nil || !slices.Equal(got, []wire.Matches{{ID: id, Count: 1, Newest: "[there]"}}) {
		t.Errorf("found %v, %v", got, err)
	}

	w := near.window()
	if w.attached.Sessions.Layout.SplitOf(id) == nil {
		t.Error("it is in no split")
	}
	w.Show(showing(id, 50, 7))
	w.Key(id, input.Key{Code: 'é', Text: "é"})
	w.Write(id, 0, "\x01z")
	w.awaitPicture(id, "é^Az")
	if got, err := near.SearchRegexp(near.ctx, "th.re]"); err != nil || len(got) != 1 || got[0].ID != id {
		t.Errorf("the expression found %v, %v", got, err)
	}
	near.await("its size and focus", func() bool { s := near.summary(id); return s.Cols == 50 && s.Focused && s.Ring() })
	near.await("the hidden one's size", func() bool { return near.summary(beside).Cols == 50 })

	near.refuses(near.Type(near.ctx, id, wire.Send{If: wire.Exited}), "box: ", fmt.Sprint("session ", id, " is"))
	near.must(near.CloseSession(near.ctx, id))
	theirs := far.run("cat")
	near.await("a session opened there", func() bool { return len(near.list()) == 4 })
	near.must(near.RemoveHost(near.ctx, "box"))
	if left, there := near.list(), far.list(); len(left) != 1 || len(there) != 2 || there[1].ID != theirs {
		t.Errorf("after removing the host there are %+v here and %+v there", left, there)
	}
}

func TestACutLinkDropsKeysAndLosesNoDot(t *testing.T) {
	near, far := withHost(t)
	id, w := near.runThere(`echo ready; while read x; do printf '\033]9;%s\a' "$x"; done`), near.window()
	show := showing(id, 80, 24)
	show.Keyboard = false
	w.Show(show)
	w.awaitPicture(id, "ready")
	w.Show(wire.Show{})
	waited := make(chan wire.Session)
	go func() {
		summary, _ := near.Wait(near.ctx, id, wire.NeedsYou)
		waited <- summary
	}()

	far.write("link", string(remote.Retrying))
	near.awaitLink(wire.Retrying)
	near.await("the last picture", func() bool {
		w.await("", func() bool { delete(w.screens, id); return true })
		w.Show(wire.Show{})
		w.Show(show)
		time.Sleep(20 * time.Millisecond)
		w.mu.Lock()
		defer w.mu.Unlock()
		return strings.Contains(w.picture(id), "ready")
	})
	w.Key(id, input.Key{Code: 'y', Text: "y"})
	if notice := awaitEvent[client.Notice](w); !strings.Contains(notice.Text, "dropped") {
		t.Errorf("the notice is %q", notice.Text)
	}
	if s, err := near.summary(id), near.Type(near.ctx, id, wire.Send{Data: []byte("y")}); !s.Unreachable || s.State != wire.Idle || !errors.Is(err, wire.ErrUnreachable) {
		t.Errorf("it is %+v, and sending gives %v", s, err)
	}

	far.enter(far.list()[0].ID, "meanwhile")
	far.must(os.Remove(far.path("link")))
	if s := <-waited; s.Reason.Message != "meanwhile" || s.Unreachable {
		t.Errorf("the wait gave %+v", s)
	}
	w.awaitPicture(id, "ready\nmeanwhile\n")
}

func TestAHostOutlastsUpgradesOnBothSidesAndARestart(t *testing.T) {
	near, far := withHost(t)
	id, w := near.runThere("cat"), near.window()
	here := near.run("cat")
	near.must(near.Edit(near.ctx, wire.Edit{Op: wire.EditGroup, ID: id, Group: "work"}))
	order := func() (ids []wire.ID) {
		for _, s := range near.list() {
			ids = append(ids, s.ID)
		}
		return ids
	}
	before, relay := order(), near.awaitLink(wire.Connected).PID
	w.Show(showing(id, 80, 24))
	for i, side := range []*instance{far, near} {
		side.upgradeTo(side.versioned(fmt.Sprintf("v9.%d.0", i)))
		w.must(w.Paste(id, fmt.Sprint("after ", i, "\r")))
		w.awaitPicture(id, fmt.Sprint("after ", i))
	}
	if row := near.awaitLink(wire.Connected); row.PID != relay || !strings.Contains(row.Link.Version, "9.0.0") || !slices.Equal(order(), before) {
		t.Errorf("the row is %+v, and the order %v and not %v", row, order(), before)
	}

	w.Client.Close()
	near.await("the host to be saved", func() bool { return strings.Contains(near.read("sessions.json"), "work") })
	near.kill(syscall.SIGTERM)
	near.connect(client.Options{})
	near.must(near.AwaitHost(near.ctx, "box"))
	if s := near.summary(id); s.Group != "work" || s.Unreachable || !slices.Equal(order(), before) || near.summary(here).Host != "" {
		t.Errorf("after a restart it is %+v, in the order %v", s, order())
	}
	near.awaitText(id, "after 1")
}

func (w *testWindow) must(err error) { w.in.must(err) }

func (in *instance) upgradeTo(executable string) {
	in.Helper()
	_, err := client.Upgrade(in.dirs, executable)
	in.must(err)
}

func TestAHostThatRefusesItsFirstLoginLeavesNothing(t *testing.T) {
	near, far := startService(t), startService(sequential{t})
	far.write("link", string(remote.Stopped))
	near.refuses(near.addHost(far), "box: ssh's own words")
	if list := near.list(); len(list) != 0 {
		t.Errorf("there are %+v", list)
	}
	_, err := near.Open(near.ctx, wire.Open{Host: "box"})
	near.refuses(err, "no host")
}

func TestARefusedHostIsTriedAfreshOnlyWhenAsked(t *testing.T) {
	near, far := withHost(t)
	far.write("link", string(remote.Stopped))
	old := near.awaitLink(wire.Failed)
	near.refuses(near.AwaitHost(near.ctx, "box"), "ssh's own words")

	near.must(syscall.Kill(old.PID, syscall.SIGSTOP)) // so that only another relay can see the change
	far.must(os.Remove(far.path("link")))
	near.must(near.ConnectHost(near.ctx, "box", os.Environ()))
	near.must(near.AwaitHost(near.ctx, "box"))
	second := near.awaitLink(wire.Connected)
	if second.ID != old.ID || !gone(old.PID) || second.Dot() {
		t.Errorf("the row was %+v and is %+v", old, second)
	}

	near.must(syscall.Kill(second.PID, syscall.SIGKILL))
	near.await("a third relay", func() bool { row := near.awaitLink(wire.Connected); return row.PID != second.PID })
}

func TestFarImagesArriveAndAFarClipboardNeedsTheFocus(t *testing.T) {
	near, _ := withHost(t)
	const script = `while read x; do printf '\033]52;c;%s\a\033_Ga=T,q=2,f=24,s=1,v=1;AAAA\033\\%s!' "$x" "$x"; done`
	id, w := near.runThere(script), near.window()
	near.enter(id, "bm8=")
	near.awaitText(id, "bm8=!")
	near.enter(id, "") // by whose answer the clipboard has come, and been refused
	w.Show(showing(id, 80, 24))
	near.await("focus", func() bool { return near.summary(id).Focused })
	near.enter(id, "eWVz")
	w.await("three images", func() bool { return len(w.images) == 3 })
	for got := ""; got != "yes"; {
		if got = awaitEvent[client.Clipboard](w).Text; got == "no" {
			t.Fatal("a session with no focus wrote the clipboard")
		}
	}
}

func TestASplitWithNoWindowResizesOnlyItsOwnFarSessions(t *testing.T) {
	near, _ := withHost(t)
	alone, halved := near.runThere("cat"), near.runThere("cat")
	near.open(wire.Open{Command: []string{"cat"}, Placement: wire.Placement{Split: halved}})
	cols := map[wire.ID]int{}
	near.await("the split to be resized", func() bool {
		for _, s := range near.list() {
			cols[s.ID] = s.Cols
		}
		return cols[halved] < 80
	})
	if cols[alone] != 80 {
		t.Errorf("the other has %d columns", cols[alone])
	}
}
