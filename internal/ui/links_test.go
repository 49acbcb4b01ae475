package ui

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"boringterminal/internal/action"
	"boringterminal/internal/input"
	"boringterminal/internal/link"
	"boringterminal/internal/ui/kit"
	"boringterminal/internal/ui/kit/kittest"
	"boringterminal/internal/view"
)

// onHungDisk shows output, with the link modifier held, on a disk where every
// file exists but nothing answers until recovers is called.
func onHungDisk(t *testing.T, output string, test func(t *testing.T, r *rig, recovers func())) {
	synctest.Test(t, func(t *testing.T) {
		r, hung := newRig(t, action.Linux, 1), make(chan struct{})
		r.links.isFile = func(string) bool { <-hung; return true }
		r.links.decide = func(uri string) link.Decision {
			if strings.HasPrefix(uri, "file:") {
				<-hung
			}
			return link.Decision{Verdict: link.Open, URI: uri}
		}
		r.print(1, output)
		r.SetMods(input.Ctrl)
		test(t, r, func() {
			close(hung)
			synctest.Wait()
			r.settle()
		})
	})
}

func (r *rig) onRow(row int, what input.Action) {
	at := kittest.Middle(r.pane(1).Rect(view.Span{Row: row, From: 1, To: 2}))
	r.Pointer(kit.Pointer{Action: what, Button: input.ButtonLeft, Mods: input.Ctrl, At: at})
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
		if r.host.chrome.Shape == kit.Hand || r.links.reads != 1 {
			t.Errorf("shape %v, with %d reads", r.host.chrome.Shape, r.links.reads)
		}
		if recovers(); r.host.chrome.Shape != kit.Hand || !strings.Contains(r.text(), "|file:///mnt/a.go|") {
			t.Errorf("shape %v, and the window shows %s", r.host.chrome.Shape, r.text())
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
	for _, output := range []string{"/mnt/a.go:1", "\x1b]8;;file:///mnt/a\alink"} {
		onHungDisk(t, output, func(t *testing.T, r *rig, recovers func()) {
			r.clickRow(0)
			r.clock = r.Update()
			text := r.text()
			if recovers(); !strings.Contains(text, diskIsSilent) || r.host.opened != nil {
				t.Errorf("%q: opened %q, and the window showed %s", output, r.host.opened, text)
			}
		})
	}
}

func TestHungReadsAreBoundedAndHoldUpNoOtherLink(t *testing.T) {
	output := "https://a.test"
	for i := range maxReads + 4 {
		output += fmt.Sprintf("\r\n/mnt/%d:1", i)
	}
	onHungDisk(t, output, func(t *testing.T, r *rig, recovers func()) {
		for i := range maxReads + 4 {
			r.onRow(1+i, input.Motion)
		}
		if r.clickRow(0); r.links.reads != maxReads || !slices.Equal(r.host.opened, []string{"https://a.test"}) {
			t.Errorf("opened %q, with %d reads", r.host.opened, r.links.reads)
		}
		recovers()
	})
}
