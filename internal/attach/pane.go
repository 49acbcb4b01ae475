package attach

import (
	"fmt"
	"image"
	"image/color"

	"boringterminal/internal/attach/paint"
	"boringterminal/internal/input"
	"boringterminal/internal/view"
	"boringterminal/internal/wire"
)

// wheelRows is how far one step of the wheel scrolls.
const wheelRows = 3

// A pane shows one session.
type pane struct {
	id     wire.ID
	viewer viewer
	area   image.Point

	screen  view.Screen
	started bool // the first frame has come
	// owed counts the frames that have not been drawn. Their credits wait for that, so a slow link sets the pace.
	owed int
	crop crop
	// scrolling says that keys move the view, and do not reach the program.
	scrolling bool
}

func (p *pane) apply(frame wire.Frame) error {
	if frame.First {
		p.screen, p.started, p.owed = view.Screen{}, true, 0
	}
	if !p.started {
		return nil
	}
	p.owed++
	if err := p.screen.Apply(frame.Data); err != nil {
		return fmt.Errorf("detached, since session %d sent a %w; attach again", p.id, err)
	}
	return nil
}

func (p *pane) cropped() bool { return p.screen.Cols > p.area.X || p.screen.Rows > p.area.Y }

func (p *pane) draw(picture *paint.Picture, background color.Color) {
	for ; p.owed > 0; p.owed-- {
		p.viewer.Credit(p.id)
	}
	s := &p.screen
	p.crop.follow(s, p.area)
	origin := p.crop.origin
	visible := image.Rect(0, 0, s.Cols, s.Rows).Sub(origin).Intersect(image.Rectangle{Max: p.area})
	restyle := fitColors(s, background).style
	picture.Fill(visible, restyle(plain))
	for y := range visible.Dy() {
		picture.Line(image.Pt(-origin.X, y), s.Lines[origin.Y+y], restyle)
	}
	at := image.Pt(s.Cursor.Col, s.Cursor.Row).Sub(origin)
	picture.Cursor = s.Cursor
	picture.Cursor.Col, picture.Cursor.Row = at.X, at.Y
	picture.Cursor.Visible = s.Cursor.Visible && at.In(visible)
}

func (p *pane) key(k input.Key) {
	if p.scrolling {
		p.scrollKey(k)
		return
	}
	p.crop.panned = false
	p.viewer.Key(p.id, k)
}

func (p *pane) paste(text string) error {
	p.scrolling, p.crop.panned = false, false
	return p.viewer.Paste(p.id, text)
}

func (p *pane) scrollKey(k input.Key) {
	page, step := max(p.area.Y-1, 1), max(p.area.X/2, 1)
	switch code := letter(k); {
	case code == input.KeyUp || code == 'k':
		p.scroll(0, -1)
	case code == input.KeyDown || code == 'j':
		p.scroll(0, 1)
	case code == input.KeyLeft || code == 'h':
		p.scroll(-step, 0)
	case code == input.KeyRight || code == 'l':
		p.scroll(step, 0)
	case code == input.KeyPageUp || code == 'b':
		p.scroll(0, -page)
	case code == input.KeyPageDown || code == 'f' || code == input.KeySpace:
		p.scroll(0, page)
	case code == input.KeyEnd || code == 'g' && k.Mods&input.Shift != 0:
		p.showLive()
	case code == input.KeyHome || code == 'g':
		p.crop.pan(&p.screen, p.area, image.Pt(0, -p.screen.Rows))
		p.viewer.Command(p.id, view.Command{Op: view.ScrollToTop})
	case code == input.KeyEscape || code == input.KeyEnter || code == 'q' || k.Interrupts():
		p.scrolling = false
		p.showLive()
	}
}

func (p *pane) showLive() {
	p.crop = crop{}
	p.viewer.Command(p.id, view.Command{Op: view.ScrollToBottom})
}

// scroll treats the history and the cropped screen as one page: upward the crop moves first, downward last.
func (p *pane) scroll(cols, rows int) {
	back := min(max(rows, 0), p.screen.Offset)
	left := p.crop.pan(&p.screen, p.area, image.Pt(cols, rows-back))
	if count := back + left; count != 0 {
		p.viewer.Command(p.id, view.Command{Op: view.Scroll, Count: count})
	}
	if left > 0 && !p.scrolling { // the wheel has reached the end
		p.crop.panned = false
	}
}

func (p *pane) mouse(m input.Mouse) {
	modes := p.screen.Modes
	toProgram := modes.TakesMouse(m.Mods)
	if m.Button.IsWheel() {
		toProgram = modes.TakesWheel(m.Mods)
	}
	switch {
	case toProgram && !p.scrolling:
		p.tellProgram(m)
	case m.Button == input.WheelUp:
		p.scroll(0, -wheelRows)
	case m.Button == input.WheelDown:
		p.scroll(0, wheelRows)
	case m.Button == input.WheelLeft:
		p.scroll(-wheelRows, 0)
	case m.Button == input.WheelRight:
		p.scroll(wheelRows, 0)
	}
}

// tellProgram drops a press beside the screen or on the bar, and keeps a drag within the screen.
func (p *pane) tellProgram(m input.Mouse) {
	last := image.Pt(min(p.screen.Cols, p.area.X)-1, min(p.screen.Rows, p.area.Y)-1)
	if m.Action == input.Press && !m.Button.IsWheel() && (m.Col > last.X || m.Row > last.Y) {
		return
	}
	m.Col = max(min(m.Col, last.X), 0) + p.crop.origin.X
	m.Row = max(min(m.Row, last.Y), 0) + p.crop.origin.Y
	p.viewer.Mouse(p.id, m)
}
