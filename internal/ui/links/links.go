// Package links finds the link under the pointer. A link to a file needs the
// disk, and a mount can hang, so the disk is read on other goroutines while the
// window goes on with what is known.
package links

import (
	"maps"
	"os"

	"boringterminal/internal/link"
	"boringterminal/internal/ui/pane"
	"boringterminal/internal/wire"
)

const (
	// maxReads may wait for the disk at once, which bounds what sweeping the pointer over a dead mount's paths can start.
	maxReads = 16
	// maxKnown paths are remembered while the link modifier is held; then all are forgotten.
	maxKnown = 256
)

// A Disk is the part of package link that waits.
type Disk struct {
	IsFile func(path string) (bool, error)
	Decide func(uri string) link.Decision
	Home   string // what ~/ stands for there
}

// A Click is a link that was clicked, and what the policy says of it.
type Click struct {
	Link     pane.Link
	Decision link.Decision
}

// presence is what is known of a path.
type presence uint8

const (
	unasked presence = iota
	asked
	present
	absent
)

// A Resolver belongs to the window's goroutine.
type Resolver struct {
	Disk
	post    func(func())
	learned func()

	known  map[string]presence
	reads  int
	clicks int // only the last one counts
}

// New returns a resolver for the real disk. post runs a function on the window's
// goroutine, where learned is called whenever At might answer differently.
func New(post func(func()), learned func()) *Resolver {
	return &Resolver{Disk: Disk{link.IsFile, link.Decide, os.Getenv("HOME")}, post: post, learned: learned, known: map[string]presence{}}
}

// Forget drops the disk's answers, since files come and go.
func (r *Resolver) Forget() {
	maps.DeleteFunc(r.known, func(_ string, p presence) bool { return p != asked })
}

// At returns the link at a spot in a session, as far as that is known without waiting.
func (r *Resolver) At(spot pane.Spot, s *wire.Session) pane.Link {
	found, _ := r.find(spot, s)
	return found
}

// Click reports whether there is or may be a link at a spot. If there is, it calls follow, now or later.
func (r *Resolver) Click(spot pane.Spot, s *wire.Session, follow func(Click)) bool {
	r.clicks++
	found, unsure := r.find(spot, s)
	onDisk := unsure || link.NeedsDisk(found.URI)
	switch {
	case !onDisk && found.URI == "":
		return false
	case !onDisk:
		follow(Click{found, r.Decide(found.URI)})
	case s.CwdHost != "":
		follow(Click{found, link.Elsewhere})
	case r.reads == maxReads:
		follow(Click{found, link.Unanswered})
	default:
		click := r.clicks
		r.read(func() func() {
			c, ok := r.resolve(spot, s.Cwd)
			return func() {
				if ok && click == r.clicks {
					follow(c)
				}
			}
		})
	}
	return true
}

// resolve waits for the disk, and reports whether there is anything to follow or to refuse.
func (d Disk) resolve(spot pane.Spot, dir string) (Click, bool) {
	var hung error
	found := spot.LinkFrom(link.Origin{Dir: dir, Home: d.Home}, func(path string) (is bool) {
		if hung == nil {
			is, hung = d.IsFile(path)
		}
		return is
	})
	switch {
	case hung != nil:
		return Click{Decision: link.Unanswered}, true
	case found.URI == "":
		return Click{}, false
	}
	return Click{found, d.Decide(found.URI)}, true
}

// find returns a spot's link, and whether the disk could still change that.
func (r *Resolver) find(spot pane.Spot, s *wire.Session) (found pane.Link, unsure bool) {
	found = spot.LinkFrom(link.Origin{Dir: s.Cwd, Home: r.Home}, func(path string) bool {
		if s.CwdHost != "" {
			return false // a file of the same name here is another file
		}
		is := r.lookUp(path)
		unsure = unsure || is == unasked || is == asked
		return is == present
	})
	return found, unsure
}

// lookUp returns what is known of a path, and has the disk asked if nothing is.
func (r *Resolver) lookUp(path string) presence {
	if r.known[path] != unasked || r.reads == maxReads {
		return r.known[path]
	}
	if len(r.known) >= maxKnown {
		r.Forget()
	}
	r.known[path] = asked
	r.read(func() func() {
		is, err := r.IsFile(path)
		return func() {
			switch {
			case err != nil:
				delete(r.known, path) // so that a click asks again, and can say why nothing opens
				return
			case is:
				r.known[path] = present
			default:
				r.known[path] = absent
			}
			r.learned()
		}
	})
	return asked
}

// read runs work on another goroutine, and then what it returns on the window's.
func (r *Resolver) read(work func() (then func())) {
	r.reads++
	go func() {
		then := work()
		r.post(func() {
			r.reads--
			then()
		})
	}()
}
