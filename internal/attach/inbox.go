package attach

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"boringterminal/internal/attach/paint"
	"boringterminal/internal/input"
	"boringterminal/internal/view"
	"boringterminal/internal/vt/grid"
	"boringterminal/internal/vt/uni"
	"boringterminal/internal/wire"
)

const (
	// maxQuery bounds the filter in bytes, since a paste goes there too.
	maxQuery = 200
	// reasonRows is how far a reason is wrapped, so that a phone shows enough of a question.
	reasonRows = 3
	// listTop leaves room for the filter and a blank row.
	listTop = 2
)

// An inbox lists the sessions, those that need their user first. The choice stays
// with its session when the order changes, so Enter opens what was looked at.
type inbox struct {
	home   string
	all    []wire.Session
	query  string
	shown  []wire.Session
	chosen wire.ID

	top  int       // the first of shown that is drawn
	rows []wire.ID // what each row from listTop was last drawn with
}

func (b *inbox) update(sessions []wire.Session) {
	b.all = byUrgency(sessions)
	words := strings.Fields(strings.ToLower(b.query))
	b.shown = slices.DeleteFunc(slices.Clone(b.all), func(s wire.Session) bool {
		text := strings.ToLower(fmt.Sprintln(s.ID, name(&s), s.Command, where(&s, b.home), why(&s)))
		return slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
	})
	if b.index() < 0 {
		b.choose(0)
	}
}

// filter chooses the first match, or the session whose id the query is.
func (b *inbox) filter(query string) {
	b.query = strings.ToValidUTF8(query[:min(len(query), maxQuery)], "")
	b.update(b.all)
	b.choose(slices.IndexFunc(b.shown, func(s wire.Session) bool { return fmt.Sprint(s.ID) == strings.TrimSpace(query) }))
}

func (b *inbox) reset() { b.filter("") }

func (b *inbox) index() int {
	return slices.IndexFunc(b.shown, func(s wire.Session) bool { return s.ID == b.chosen })
}

func (b *inbox) choose(i int) {
	b.chosen = 0
	if len(b.shown) > 0 {
		b.chosen = b.shown[min(max(i, 0), len(b.shown)-1)].ID
	}
}

// key returns the session to open, if any.
func (b *inbox) key(k input.Key) wire.ID {
	ctrl := func(code input.Code) bool { return k.Mods&input.Ctrl != 0 && letter(k) == code }
	const page = 5
	switch {
	case k.Code == input.KeyEnter || k.Code == input.KeyPadEnter || ctrl('j'):
		return b.chosen
	case k.Code == input.KeyUp || ctrl('p') || k.Code == input.KeyTab && k.Mods&input.Shift != 0:
		b.choose(b.index() - 1)
	case k.Code == input.KeyDown || ctrl('n') || k.Code == input.KeyTab:
		b.choose(b.index() + 1)
	case k.Code == input.KeyPageUp:
		b.choose(b.index() - page)
	case k.Code == input.KeyPageDown:
		b.choose(b.index() + page)
	case k.Code == input.KeyEscape || ctrl('u'):
		b.reset()
	case k.Code == input.KeyBackspace || ctrl('h'):
		_, size := utf8.DecodeLastRuneInString(b.query)
		b.filter(b.query[:len(b.query)-size])
	case k.Text != "":
		b.filter(b.query + k.Text)
	}
	return 0
}

// mouse returns the session to open, if any. It acts on a release, so that no part of the click reaches that session.
func (b *inbox) mouse(m input.Mouse) wire.ID {
	switch row := m.Row - listTop; {
	case m.Button == input.WheelUp:
		b.choose(b.index() - 1)
	case m.Button == input.WheelDown:
		b.choose(b.index() + 1)
	case m.Action == input.Release && m.Button <= input.ButtonLeft && row >= 0 && row < len(b.rows):
		return b.rows[row]
	}
	return 0
}

func (b *inbox) draw(p *paint.Picture, area image.Point, now time.Time) {
	at := p.Text(image.Point{}, area.X, " Inbox  ", bold)
	end := p.Text(at, area.X-at.X-1, b.query, plain)
	p.Cursor = view.Cursor{Col: end.X, Visible: end.X < area.X, Shape: grid.BarCursor}
	if b.query == "" {
		p.Text(at, area.X-at.X, "type to filter", faint)
	}
	switch {
	case len(b.all) == 0:
		p.Text(image.Pt(1, listTop), area.X-1, "There are no sessions; 'boringterminal open' starts one", plain)
	case len(b.shown) == 0:
		p.Text(image.Pt(1, listTop), area.X-1, "No session matches", plain)
	}

	idCols := 0
	for _, s := range b.all {
		idCols = max(idCols, len(fmt.Sprint(s.ID)))
	}
	indent := len(" * ") + idCols + 1
	reason := func(i int) []string { return wrap(why(&b.shown[i]), area.X-indent-1, reasonRows) }
	b.reveal(area.Y-listTop, func(i int) int { return 1 + len(reason(i)) })
	b.rows = b.rows[:0]
	for i := b.top; i < len(b.shown) && listTop+len(b.rows) < area.Y; i++ {
		s := &b.shown[i]
		b.drawTitle(p, listTop+len(b.rows), idCols, s, now)
		b.rows = append(b.rows, s.ID)
		for _, line := range reason(i) {
			p.Text(image.Pt(indent, listTop+len(b.rows)), area.X-indent, line, plain)
			b.rows = append(b.rows, s.ID)
		}
	}
}

// reveal scrolls as little as brings the chosen session into so many rows, and leaves none unused.
func (b *inbox) reveal(rows int, height func(i int) int) {
	firstThatFits := func(last int) int {
		first, used := last, 0
		for i := last; i >= 0 && used+height(i) <= rows; i-- {
			first, used = i, used+height(i)
		}
		return max(first, 0)
	}
	chosen := b.index()
	b.top = max(min(b.top, chosen, firstThatFits(len(b.shown)-1)), firstThatFits(chosen))
}

func (b *inbox) drawTitle(p *paint.Picture, y, idCols int, s *wire.Session, now time.Time) {
	cols := p.Size().X
	markStyle, strong, normal, weak := orange, bold, plain, faint
	if s.ID == b.chosen {
		strong.Attrs |= grid.Inverse
		normal, weak = inverse, inverse
		p.Fill(image.Rect(2, y, cols, y+1), inverse)
	}
	p.Text(image.Pt(0, y), cols, " "+mark(s), markStyle)
	at := p.Text(image.Pt(3, y), cols-3, fmt.Sprintf("%*d ", idCols, s.ID), weak)
	right := cols - 1
	if status := status(s, now); at.X+uni.StringWidth(status) < cols*2/3 {
		right -= uni.StringWidth(status)
		p.Text(image.Pt(right, y), cols, status, normal)
	}
	at = p.Text(at, right-at.X-1, name(s), strong)
	p.Text(at.Add(image.Pt(2, 0)), right-at.X-3, where(s, b.home), weak)
}
