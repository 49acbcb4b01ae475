package ui

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"boringterminal/internal/disk"
	"boringterminal/internal/input"
	"boringterminal/internal/kit"
	"boringterminal/internal/kit/kittest"
	"boringterminal/internal/link"
	"boringterminal/internal/view"
)

// onHungDisk shows output, with the link modifier held, on a disk where every
// file exists but nothing answers until recovers is called.
func onHungDisk(t *testing.T, output string, test func(t *testing.T, r *rig, recovers func())) {
	onBoth(t, 1, func(t *testing.T, r *rig) {
		hung := make(chan struct{})
		r.opener.Local.IsFile = func(path string) (bool, error) {
			return disk.Do(path, func() (bool, error) { <-hung; return true, nil })
		}
		r.opener.Local.Decide = func(uri string) link.Decision { return link.Decision{Verdict: link.Open, URI: uri} }
		r.print(1, output)
		r.SetMods(input.Super)
		test(t, r, func() {
			close(hung)
			r.settle()
		})
	})
}

func (r *rig) onRow(row int, what input.Action) {
	at := kittest.Middle(r.stage.Get(1).Rect(view.Span{Row: row, From: 1, To: 2}))
	r.Pointer(kit.Pointer{Action: what, Button: input.ButtonLeft, Mods: input.Super, At: at})
	r.Update()
}

func (r *rig) clickRow(row int) {
	r.onRow(row, input.Press)
	r.onRow(row, input.Release)
}

func TestPathLinkAppearsWhenTheDiskAnswers(t *testing.T) {
	onHungDisk(t, "/mnt/a.go:1", func(t *testing.T, r *rig, recovers func()) {
		r.onRow(0, input.Motion)
		r.onRow(0, input.Motion)
		if r.system().chrome.Shape == kit.Hand {
			t.Errorf("a path is a link before the disk has answered")
		}
		if recovers(); r.system().chrome.Shape != kit.Hand || !strings.Contains(r.text(), "|file:///mnt/a.go|") {
			t.Errorf("shape %v, and the window shows %s", r.system().chrome.Shape, r.text())
		}
	})
}

func TestClickOpensWhatWasUnderItThoughTheTextMovesOn(t *testing.T) {
	onHungDisk(t, "/mnt/a.go:1", func(t *testing.T, r *rig, recovers func()) {
		r.clickRow(0)
		r.print(1, "/mnt/b.go:1")
		recovers()
		if next := r.Update(); !slices.Equal(r.host.opened, []string{"file:///mnt/a.go"}) || !next.IsZero() {
			t.Errorf("opened %q, and left a timer for %v", r.host.opened, next)
		}
	})
}

func TestLateAnswerOpensNothing(t *testing.T) {
	onHungDisk(t, "/mnt/a.go:1", func(t *testing.T, r *rig, recovers func()) {
		r.clickRow(0)
		r.wait(disk.Patience)
		r.wantText(link.Unanswered.Why)
		if recovers(); r.host.opened != nil {
			t.Errorf("opened %q", r.host.opened)
		}
	})
}

func TestHungReadsHoldUpNoOtherLink(t *testing.T) {
	output := "https://a.test"
	for i := range 20 {
		output += fmt.Sprintf("\r\n/mnt/%d:1", i)
	}
	onHungDisk(t, output, func(t *testing.T, r *rig, recovers func()) {
		for i := range 20 {
			r.onRow(1+i, input.Motion)
		}
		r.clickRow(20)
		r.wantText(link.Unanswered.Why) // at once, since no more reads may start
		if r.clickRow(0); !slices.Equal(r.host.opened, []string{"https://a.test"}) {
			t.Errorf("opened %q", r.host.opened)
		}
		recovers()
	})
}

func TestNothingOfARemoteFolderIsOpenedHere(t *testing.T) {
	onHungDisk(t, "main.go:1\r\n/etc/hosts:1\r\n\x1b]8;;file:///etc/hosts\alink\x1b]8;;\a\r\nhttps://a.test", func(t *testing.T, r *rig, recovers func()) {
		r.far.sessions[0].Cwd, r.far.sessions[0].CwdHost = "/srv", "box"
		recovers()
		for row := range 4 {
			r.clickRow(row)
			r.settle()
		}
		r.wantText("box:/srv", "the file is on another machine")
		if !slices.Equal(r.host.opened, []string{"https://a.test"}) {
			t.Errorf("opened %q", r.host.opened)
		}
	})
}
