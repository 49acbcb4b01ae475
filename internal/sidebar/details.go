package sidebar

import (
	"image"
	"strings"
	"time"

	"boringterminal/internal/kit"
	"boringterminal/internal/render/scene"
	"boringterminal/internal/safetext"
	"boringterminal/internal/wire"
)

const (
	// detailsDelay keeps the card from flickering past as the pointer crosses the list.
	detailsDelay = 400 * time.Millisecond
	// detailsWidth is in points.
	detailsWidth = 440
)

// details is the card that says in full what the row under the pointer has cut.
type details struct {
	id     wire.ID
	from   time.Time
	due    bool
	hidden bool // until the pointer comes to another row
}

// Tick sets the time, and returns when to call it again: the zero time for never.
func (s *Sidebar) Tick(now time.Time) time.Time {
	var id wire.ID
	if r := s.rowAt(s.pointer); r != nil && r.Session != nil {
		id = r.Session.ID
	}
	d := &s.details
	if id != d.id {
		*d = details{id: id, from: now.Add(detailsDelay)}
	}
	d.due = !now.Before(d.from)
	if id == 0 || d.due || d.hidden {
		return time.Time{}
	}
	return d.from
}

// HideDetails uncovers the terminal for someone who has begun to type, and left the pointer on a row.
func (s *Sidebar) HideDetails() { s.details.hidden = true }

// DrawDetails adds the card in room, level with its row, if it is due.
func (s *Sidebar) DrawDetails(c kit.Canvas, room image.Rectangle) {
	const padX, padY, lineHeight = 12, 8, 18
	r := s.rowAt(s.pointer)
	if !s.details.due || s.details.hidden || s.gesture.kind != resting || r == nil || r.Session == nil {
		return
	}
	shown := s.words(c, r)
	if r.Mark == kit.NoMark && !strings.Contains(shown.title+shown.detail, "…") {
		return
	}
	type line struct {
		text string
		font scene.Font
		dim  bool
	}
	room = c.Pad(room, 6, 6)
	var lines []line
	width := 0
	for _, part := range []line{
		{kit.Safe(r.Session.Title), scene.SmallBold, false},
		{safetext.Disarm(kit.Why(r.Session)), scene.Small, false},
		{kit.Join(s.Names.Folder(r.Session), kit.Safe(r.Session.Branch)), scene.Small, true},
	} {
		for _, text := range c.Wrap(part.text, part.font, min(c.Px(detailsWidth), room.Dx())-2*c.Px(padX)) {
			lines = append(lines, line{text, part.font, part.dim})
			width = max(width, c.TextWidth(text, part.font))
		}
	}
	card := image.Rect(0, 0, width+2*c.Px(padX), len(lines)*c.Px(lineHeight)+2*c.Px(padY))
	card = kit.Within(card.Add(image.Pt(room.Min.X, s.rect(r).Min.Y)), room)
	c.Card(card, radius)
	card = c.Pad(card, padX, padY)
	for _, l := range lines {
		ink := c.Text
		if l.dim {
			ink = c.Dim
		}
		c.Label(kit.CutTop(&card, c.Px(lineHeight)), l.text, l.font, ink, scene.Left)
	}
}
