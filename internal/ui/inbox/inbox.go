// Package inbox is the overlay that lists every session, those that need their
// user first, each with its reason, its wait and its tree of status records. It shows
// the chosen one live, and can pass it the keyboard.
package inbox

import (
	"cmp"
	"image"
	"slices"
	"time"

	"boringterminal/internal/input"
	"boringterminal/internal/kit"
	"boringterminal/internal/wire"
)

// An Inbox is the open overlay. Its order is fixed when it opens, so that
// nothing moves under the pointer or between a glance and Enter.
type Inbox struct {
	names *kit.Names
	jump  func(wire.ID)

	sessions []*wire.Session
	now      time.Time
	query    kit.Field
	filtered string // the query that shown was made with
	shown    []*wire.Session
	current  wire.ID
	answer   answer
	preview  preview

	card   image.Rectangle
	scroll kit.Scroll
	tops   []int // of each shown session, and the end of the last
	reveal bool
}

// New opens an inbox on sessions, which are in sidebar order. It calls jump with the one chosen.
func New(sessions []*wire.Session, names *kit.Names, jump func(wire.ID)) *Inbox {
	b := &Inbox{names: names, jump: jump, sessions: ByUrgency(sessions)}
	b.query.Placeholder = "Filter by title, folder, branch or message"
	b.refilter()
	return b
}

// Update takes newer summaries. Sessions keep their places, and new ones go last.
// It reports whether the inbox is done, because the last question has been answered.
func (b *Inbox) Update(sessions []*wire.Session, names *kit.Names, now time.Time) (done bool) {
	was, before := b.Chosen(), b.answer
	b.names = names
	place := make(map[wire.ID]int, len(b.sessions))
	for i, s := range b.sessions {
		place[s.ID] = i - len(b.sessions)
	}
	b.sessions = slices.SortedStableFunc(slices.Values(sessions), func(x, y *wire.Session) int { return place[x.ID] - place[y.ID] })
	b.refilter()
	return b.follow(was, before, now)
}

// Chosen returns the session to show live, or zero.
func (b *Inbox) Chosen() wire.ID {
	b.followQuery()
	return b.current
}

// Tick sets the time, and returns when a wait on show next changes: the zero time for never.
func (b *Inbox) Tick(now time.Time) (next time.Time) {
	b.now = now
	for _, s := range b.shown {
		if since := cmp.Or(s.Since(), s.WorkingSince); !since.IsZero() {
			_, changes := age(now.Sub(since))
			next = kit.Sooner(next, now.Add(changes))
		}
	}
	return next
}

func (b *Inbox) refilter() {
	edited := b.filtered != b.query.Text()
	b.filtered = b.query.Text()
	if b.answer.on && !edited { // a new message must not filter away the session that is being answered
		b.shown = slices.DeleteFunc(slices.Clone(b.sessions), func(s *wire.Session) bool {
			return b.filtered != "" && !slices.ContainsFunc(b.shown, func(old *wire.Session) bool { return old.ID == s.ID })
		})
	} else {
		b.shown = filter(b.sessions, b.filtered, b.names)
	}
	if edited || b.index() < 0 {
		b.choose(0)
	}
	b.noteQuestion()
}

// followQuery catches up with an edit, which may have been a paste straight into the field.
func (b *Inbox) followQuery() {
	if b.filtered != b.query.Text() {
		b.refilter()
	}
}

func (b *Inbox) index() int {
	return slices.IndexFunc(b.shown, func(s *wire.Session) bool { return s.ID == b.current })
}

func (b *Inbox) choose(i int) {
	b.current = 0
	if len(b.shown) > 0 {
		b.current, b.reveal = b.shown[min(max(i, 0), len(b.shown)-1)].ID, true
	}
	b.noteQuestion()
}

func (b *Inbox) noteQuestion() {
	b.answer.asking, b.answer.block = false, 0
	if i := b.index(); i >= 0 {
		b.answer.asking, b.answer.block = asks(b.shown[i]), b.shown[i].Block
	}
}

// Field returns the filter, unless a session has the keyboard.
func (b *Inbox) Field() *kit.Field {
	if b.answer.on {
		return nil
	}
	return &b.query
}

// Key takes a press while no session has the keyboard, and reports whether the inbox is done.
func (b *Inbox) Key(k input.Key) bool {
	const page = 5
	b.followQuery()
	switch step := kit.Vertical(k); {
	case k.Code == input.KeyEscape:
		return true
	case kit.IsEnter(k):
		if b.current != 0 {
			b.jump(b.current)
		}
		return b.current != 0
	case k.Code == input.KeyTab:
		b.answer.on = b.current != 0
	case step != 0:
		b.choose(b.index() + step)
	case k.Code == input.KeyPageUp:
		b.choose(b.index() - page)
	case k.Code == input.KeyPageDown:
		b.choose(b.index() + page)
	default:
		b.query.Key(k)
	}
	return false
}

// Pointer takes a mouse event, and reports whether the inbox is done.
func (b *Inbox) Pointer(style *kit.Style, p kit.Pointer) bool {
	b.scroll.Wheel(style, p)
	if !p.Pressed(input.ButtonLeft) {
		return false
	}
	if p.At.In(b.preview.frame) {
		b.answer.on = b.current != 0
		return false
	}
	for i, s := range b.shown {
		if i+1 < len(b.tops) && p.At.In(b.scroll.View) && p.At.In(b.scroll.Place(b.tops[i], b.tops[i+1])) {
			b.jump(s.ID)
			return true
		}
	}
	return !p.At.In(b.card)
}
