package pane

import (
	"image"
	"reflect"
	"slices"
	"time"

	"boringterminal/internal/input"
	"boringterminal/internal/view"
	"boringterminal/internal/wire"
)

// firstFrameWait is how long the old picture stays up after a switch, so
// that the new session appears in one step rather than after a blank.
const firstFrameWait = 50 * time.Millisecond

// A Viewer is a client.Viewer: the service's side of a Set.
type Viewer interface {
	ID() wire.ViewerID
	Show(wire.Show)
	Credit(wire.ID)
	// Answer, AnswerText and Write are a key, a paste and bytes. With a block other than zero, they are refused once that has changed.
	Answer(id wire.ID, block uint64, key input.Key)
	AnswerText(id wire.ID, block uint64, text string) error
	Write(id wire.ID, block uint64, data string)
	PasteHeld(wire.ID)
	Mouse(wire.ID, input.Mouse)
	Command(wire.ID, view.Command)
	Ask(wire.ID, view.Command, func(string, error))
	Close()
}

// A Set is the panes that one viewer shows.
type Set struct {
	Viewer
	Panes []*Pane

	told       wire.Show
	blankUntil time.Time
	closed     bool
}

// Close hides everything, for good.
func (s *Set) Close() {
	s.closed = true
	s.Viewer.Close()
}

// Keep makes these sessions the panes. Those that were shown already keep their pictures.
func (s *Set) Keep(ids []wire.ID, now time.Time) {
	panes := make([]*Pane, len(ids))
	for i, id := range ids {
		panes[i] = s.Get(id)
		if panes[i] == nil {
			panes[i], s.blankUntil = &Pane{ID: id}, now.Add(firstFrameWait)
		}
	}
	s.Panes = panes
}

// Tell says what is shown, if that is news to the service.
func (s *Set) Tell(show wire.Show) {
	if !s.closed && !reflect.DeepEqual(show, s.told) {
		s.told = show
		s.Show(show)
	}
}

// Get returns a session's pane, or nil if it is not shown.
func (s *Set) Get(id wire.ID) *Pane { return s.find(func(p *Pane) bool { return p.ID == id }) }

// At returns the pane under a pixel, or nil.
func (s *Set) At(at image.Point) *Pane { return s.find(func(p *Pane) bool { return at.In(p.Frame) }) }

func (s *Set) find(is func(*Pane) bool) *Pane {
	if i := slices.IndexFunc(s.Panes, is); i >= 0 {
		return s.Panes[i]
	}
	return nil
}

// Awaited returns until when to put off drawing for a pane's first frame, or the zero time to draw now.
func (s *Set) Awaited(now time.Time) time.Time {
	if now.Before(s.blankUntil) && slices.ContainsFunc(s.Panes, (*Pane).Blank) {
		return s.blankUntil
	}
	return time.Time{}
}

// ReturnCredits lets the sessions send more frames. In a flood it returns one credit
// each, so that the service encodes no frame that would be replaced before it is seen.
func (s *Set) ReturnCredits(flood bool) {
	for _, p := range s.Panes {
		for p.owed > 0 {
			p.owed--
			s.Credit(p.ID)
			if flood {
				break
			}
		}
	}
}
