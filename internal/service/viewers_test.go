package service

import (
	"slices"
	"strings"
	"testing"

	"boringterminal/internal/client"
	"boringterminal/internal/input"
	"boringterminal/internal/view"
	"boringterminal/internal/wire"
)

func TestEachViewerHasItsOwnPositionAndTheLastToTypeSetsTheSize(t *testing.T) {
	in := startService(t)
	id, first, second, passive := in.run("seq 1 200; exec cat"), in.window(), in.guest(), in.guest()
	awaitCols := func(cols int) { in.Helper(); in.await("the size", func() bool { return in.summary(id).Cols == cols }) }
	first.Show(showing(id, 100, 20))
	awaitCols(100)
	second.Show(showing(id, 60, 20))
	preview := showing(id, 30, 5)
	preview.Role = wire.Passive
	passive.Show(preview)
	second.awaitPicture(id, "200")
	passive.awaitPicture(id, "200")
	awaitCols(100)

	second.Key(id, input.Key{Code: 'a', Text: "a"})
	awaitCols(60)
	first.Command(id, view.Command{Op: view.ScrollToTop})
	first.awaitPicture(id, "1\n2\n3\n")
	passive.Key(id, input.Key{Code: 'b', Text: "b"})
	second.awaitPicture(id, "200\nab")
	awaitCols(60)
	second.Client.Close()
	awaitCols(100)
	first.Client.Close()
	in.await("a passive viewer to leave it unfocused", func() bool { return !in.summary(id).Focused })
}

func TestAStoppedViewerSlowsNoOther(t *testing.T) {
	in := startService(t)
	id, stopped, w := in.run("read x; seq 1 300000; read x"), in.raw(), in.window()
	_, err := stopped.Write(slices.Concat(control(`{"op":"join"}`), control(`{"op":"show","show":{"panes":[{"id":1,"cols":80,"rows":24}],"role":"guest"}}`)))
	in.must(err)
	w.Show(showing(id, 80, 24))
	in.enter(id, "")
	w.awaitPicture(id, "300000")
}

func TestScriptsLayOutAProjectThatOutlivesTheService(t *testing.T) {
	in := startService(t)
	in.write("config", "shell = /bin/cat\n")
	editor, other := in.open(wire.Open{Placement: wire.Placement{Group: "api"}}), in.open(wire.Open{})
	server := in.open(wire.Open{Placement: wire.Placement{Split: editor}})
	logs := in.open(wire.Open{Placement: wire.Placement{Split: server, Side: wire.Below}})
	in.await("the panes to share the area", func() bool { return in.summary(editor).Cols <= 40 && in.summary(server).Rows <= 12 })
	_, err := in.Open(in.ctx, wire.Open{Placement: wire.Placement{Split: 99}})
	in.refuses(err, "99")

	want := string(in.guest().attached.Sessions.Layout.Encode())
	check := func(when string) {
		arranged := in.guest().attached.Sessions.Layout
		if got := string(arranged.Encode()); got != want || !slices.Equal(arranged.Order(), []wire.ID{editor, server, logs, other}) {
			t.Errorf("%s the layout is %s, want %s", when, got, want)
		}
		if group := in.summary(logs).Group; group != "api" || in.summary(other).Group != "" {
			t.Errorf("%s the last pane is in the group %q", when, group)
		}
	}
	in.upgrade()
	check("after an upgrade")
	in.await("the list to be saved", func() bool { return strings.Contains(in.read("sessions.json"), `"id": 4`) })
	in.kill(9)
	in.connect(client.Options{})
	check("after a restart")
}

// A list that lacks a session tells a window, or another machine, that it has closed.
func TestAFollowersFirstListIsWholeWhileASessionChanges(t *testing.T) {
	in := startService(t)
	in.run("read x")
	in.run(`while :; do printf '\033]7501;state=blocked\a\033]7501;state=idle\a'; done`)
	for range 300 {
		c, err := client.Dial(in.dirs)
		in.must(err)
		lengths := make(chan int, 1)
		_, err = c.Join(in.ctx, func(event client.Event) {
			if sessions, ok := event.(client.Sessions); ok {
				select {
				case lengths <- len(sessions.List):
				default:
				}
			}
		})
		in.must(err)
		select {
		case length := <-lengths:
			if length != 2 {
				t.Fatalf("the first list has %d of 2 sessions", length)
			}
		case <-in.ctx.Done():
			t.Fatal("no list came")
		}
		in.must(c.Close())
	}
}
