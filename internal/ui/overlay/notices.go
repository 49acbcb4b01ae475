package overlay

import (
	"image"
	"slices"
	"time"

	"boringterminal/internal/kit"
	"boringterminal/internal/render/scene"
	"boringterminal/internal/safetext"
)

const (
	// maxNotices are shown at once; a further one pushes out the oldest, sparing those that stay if it can.
	maxNotices = 4
	// maxNoticeCols cuts each line of a notice, which may quote a program.
	maxNoticeCols = 400
)

// Notices are short messages in a corner. They never take the keyboard, and a click dismisses one.
type Notices struct{ list []notice }

type notice struct {
	topic     string
	lines     []string
	until     time.Time
	card      image.Rectangle
	wrapped   []string
	wrappedTo int
}

// Show replaces the notice on a topic. It stays until the given time or, if that is zero, until dismissed.
func (n *Notices) Show(topic string, until time.Time, lines ...string) {
	n.Withdraw(topic)
	added := notice{topic: topic, until: until}
	for _, line := range lines {
		added.lines = append(added.lines, safetext.Cut(safetext.Disarm(line), maxNoticeCols))
	}
	if len(n.list) == maxNotices {
		oldest := max(slices.IndexFunc(n.list, func(x notice) bool { return !x.until.IsZero() }), 0)
		n.list = slices.Delete(n.list, oldest, oldest+1)
	}
	n.list = append(n.list, added)
}

// Withdraw removes the notice on a topic, if there is one.
func (n *Notices) Withdraw(topic string) {
	n.list = slices.DeleteFunc(n.list, func(x notice) bool { return x.topic == topic })
}

// Expire removes what is out of date, and returns when to call it again: the zero time for never.
func (n *Notices) Expire(now time.Time) (next time.Time) {
	n.list = slices.DeleteFunc(n.list, func(x notice) bool { return !x.until.IsZero() && !now.Before(x.until) })
	for _, x := range n.list {
		next = kit.Sooner(next, x.until)
	}
	return next
}

// Holds reports whether at is on a notice.
func (n *Notices) Holds(at image.Point) bool {
	return slices.ContainsFunc(n.list, func(x notice) bool { return at.In(x.card) })
}

// Dismiss removes the notice at a point.
func (n *Notices) Dismiss(at image.Point) {
	n.list = slices.DeleteFunc(n.list, func(x notice) bool { return at.In(x.card) })
}

// Draw stacks the notices up from the bottom right of bounds, the newest lowest. passingOnly hides those that stay.
func (n *Notices) Draw(c kit.Canvas, bounds image.Rectangle, pointer image.Point, passingOnly bool) {
	const padX, padY, cross = 12, 9, 30
	bounds = c.Pad(bounds, 12, 12)
	room := min(c.Px(460), bounds.Dx()) - c.Px(padX) - c.Px(cross)
	for i := range slices.Backward(n.list) {
		x := &n.list[i]
		if passingOnly && x.until.IsZero() {
			x.card = image.Rectangle{}
			continue
		}
		if x.wrappedTo != room {
			x.wrapped, x.wrappedTo = nil, room
			for _, line := range x.lines {
				x.wrapped = append(x.wrapped, c.Wrap(line, scene.Small, room)...)
			}
		}
		width := 0
		for _, line := range x.wrapped {
			width = max(width, c.TextWidth(line, scene.Small))
		}
		strip := kit.CutBottom(&bounds, len(x.wrapped)*c.Px(lineHeight)+2*c.Px(padY))
		kit.CutBottom(&bounds, c.Px(8))
		x.card = kit.CutRight(&strip, width+c.Px(padX)+c.Px(cross))
		if x.card.Empty() {
			continue
		}
		c.Card(x.card, 8)
		text := c.Pad(x.card, 0, padY)
		kit.CutLeft(&text, c.Px(padX))
		corner := kit.CutRight(&text, c.Px(cross))
		c.Cross(kit.Centered(kit.CutTop(&corner, c.Px(lineHeight)), image.Pt(c.Px(18), c.Px(18))), pointer.In(x.card))
		for _, line := range x.wrapped {
			c.Label(kit.CutTop(&text, c.Px(lineHeight)), line, scene.Small, c.Text, scene.Left)
		}
	}
}
