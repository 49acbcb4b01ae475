package ui

import (
	"image"
	"maps"
	"time"

	"boringterminal/internal/link"
	"boringterminal/internal/safetext"
	"boringterminal/internal/ui/overlay"
	"boringterminal/internal/ui/pane"
)

// A link to a file needs the disk, and a mount can hang. So the disk is read on
// other goroutines, and the window goes on with what it knows.
const (
	// maxReads may wait for the disk at once, each holding a thread; further ones are not started.
	maxReads = 16
	// maxKnown paths are remembered while the link modifier is held; then all are forgotten.
	maxKnown = 256
	// clickWait is how long a click may wait for the disk. A later answer opens nothing.
	clickWait = 2 * time.Second
)

const diskIsSilent = "Link not opened: its disk does not answer."

// presence is what is known of a path.
type presence uint8

const (
	unasked presence = iota
	asked
	present
	absent
)

type links struct {
	// isFile and decide wait for the disk.
	isFile func(path string) bool
	decide func(uri string) link.Decision

	known      map[string]presence
	reads      int
	clickUntil time.Time // when the click that waits is given up; zero if none does
	clicks     int
}

// forget drops the answers, since files come and go.
func (l *links) forget() {
	maps.DeleteFunc(l.known, func(_ string, p presence) bool { return p != asked })
}

// readDisk runs read on another goroutine, and then what it returns on the
// window's. It reports false, and runs nothing, if too many are under way.
func (w *Window) readDisk(read func() (then func())) bool {
	if w.links.reads == maxReads {
		return false
	}
	w.links.reads++
	go func() {
		then := read()
		w.host.Post(func() {
			w.links.reads--
			then()
		})
	}()
	return true
}

// knownLink returns a spot's link without waiting, and whether the disk could still change that.
func (w *Window) knownLink(spot pane.Spot, dir string) (found pane.Link, unsure bool) {
	found = spot.Link(dir, func(path string) bool {
		is := w.lookUp(path)
		unsure = unsure || is == unasked || is == asked
		return is == present
	})
	return found, unsure
}

// lookUp returns what is known of a path, and has the disk asked if nothing is.
func (w *Window) lookUp(path string) presence {
	l := &w.links
	if l.known[path] != unasked {
		return l.known[path]
	}
	if len(l.known) >= maxKnown {
		l.forget()
	}
	if w.readDisk(func() func() {
		is := absent
		if l.isFile(path) {
			is = present
		}
		return func() { l.known[path], w.mouse.stale = is, true }
	}) {
		l.known[path] = asked
	}
	return l.known[path]
}

func (w *Window) linkAt(p *pane.Pane, at image.Point) pane.Link {
	found, _ := w.knownLink(p.SpotAt(at), w.sessions[p.ID].Cwd)
	return found
}

// clickLink opens the link under a pixel, and reports whether there is or may be one.
func (w *Window) clickLink(p *pane.Pane, at image.Point) bool {
	l, spot, dir := &w.links, p.SpotAt(at), w.sessions[p.ID].Cwd
	found, unsure := w.knownLink(spot, dir)
	if !unsure && !link.NeedsDisk(found.URI) {
		if found.URI != "" {
			w.follow(found, l.decide(found.URI))
		}
		return found.URI != ""
	}
	l.clicks++
	click := l.clicks
	if !w.readDisk(func() func() {
		var d link.Decision
		found := spot.Link(dir, l.isFile)
		if found.URI != "" {
			d = l.decide(found.URI)
		}
		return func() {
			if click != l.clicks {
				return
			}
			if l.clickUntil = (time.Time{}); found.URI != "" {
				w.follow(found, d)
			}
		}
	}) {
		w.giveUpClick()
		return true
	}
	l.clickUntil = w.now().Add(clickWait)
	return true
}

// expireClick gives up on a click that has waited too long, and returns when it next would.
func (w *Window) expireClick(now time.Time) time.Time {
	if until := w.links.clickUntil; !until.IsZero() && !now.Before(until) {
		w.giveUpClick()
	}
	return w.links.clickUntil
}

func (w *Window) giveUpClick() {
	w.links.clicks++
	w.links.clickUntil = time.Time{}
	w.Notify(diskIsSilent)
}

func (w *Window) follow(found pane.Link, d link.Decision) {
	// An editor runs nothing, so there is nothing to ask.
	if len(w.config.Editor) > 0 && found.Path != "" && d.Verdict != link.Refuse {
		w.edit(found.Path, found.Line, nil)
		return
	}
	switch d.Verdict {
	case link.Open:
		w.host.Open(d.URI)
	case link.Ask:
		w.present(&overlay.Dialog{
			Title: "Open this link?", Body: sentence(d.Why), Quote: []string{safetext.Disarm(d.URI)},
			Verb: "Open", Accept: func() { w.host.Open(d.URI) }, OnCancel: true,
		})
	case link.Refuse:
		w.Notify(d.Why)
	}
}
