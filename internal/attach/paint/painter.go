package paint

import (
	"fmt"
	"image"
	"slices"

	"github.com/charmbracelet/colorprofile"

	"boringterminal/internal/view"
	"boringterminal/internal/vt/grid"
)

const (
	hideCursor = "\x1b[?25l"
	showCursor = "\x1b[?25h"
	// Between these a terminal keeps its old picture up (synchronized output).
	beginUpdate = "\x1b[?2026h"
	endUpdate   = "\x1b[?2026l"
)

// cursorStyles are DECSCUSR's parameters. Zero is the terminal's own.
var cursorStyles = map[grid.CursorShape]int{grid.BlockCursor: 2, grid.UnderlineCursor: 4, grid.BarCursor: 6}

// nowhere is the cursor's place when it is not known.
var nowhere = image.Pt(-1, -1)

// A Painter brings a terminal from one Picture to the next, writing only what differs.
// The terminal must not wrap at its right edge.
type Painter struct {
	// Depth is the colours that the terminal has. Others become the nearest of those.
	Depth colorprofile.Profile

	// What the terminal has.
	shown   *Picture
	style   grid.Style
	at      image.Point
	visible bool
	shape   int

	out []byte
}

// Forget has the next Paint draw everything, after something else has touched the terminal.
func (p *Painter) Forget() { p.shown = nil }

// Restore returns what gives the terminal its own cursor and style back.
func (p *Painter) Restore() []byte {
	p.out = []byte(endUpdate + "\x1b[m" + showCursor)
	p.setShape(0)
	p.Forget()
	return p.out
}

// Paint returns the bytes that show next, which must not change afterwards.
func (p *Painter) Paint(next *Picture) []byte {
	p.out = nil
	if p.shown == nil || p.shown.size != next.size {
		p.out = append(p.out, hideCursor+"\x1b[m\x1b[2J"...)
		p.shown, p.style, p.at, p.visible = NewPicture(next.size), grid.Style{}, nowhere, false
	}
	var damaged []int
	for y := range next.size.Y {
		if !slices.Equal(p.shown.row(y), next.row(y)) {
			damaged = append(damaged, y)
		}
	}
	several := len(damaged) > 1
	if several {
		p.out = append(p.out, beginUpdate...)
		p.setVisible(false)
	}
	for _, y := range damaged {
		p.paintRow(y, p.shown.row(y), next.row(y))
	}
	p.paintCursor(next.Cursor)
	if several {
		p.out = append(p.out, endUpdate...)
	}
	p.shown = next
	return p.out
}

// paintRow draws from the first cell that differs to the last. Where the terminal may have
// given a character another width, the cells around it are unknown, so it draws them all.
func (p *Painter) paintRow(y int, old, row []cell) {
	from, to := 0, len(row)
	if !slices.ContainsFunc(old, cell.doubtful) && !slices.ContainsFunc(row, cell.doubtful) {
		for old[from] == row[from] {
			from++
		}
		for old[to-1] == row[to-1] {
			to--
		}
	}
	end := len(row)
	for end > from && row[end-1] == (cell{}) {
		end--
	}
	for x := from; x < min(to, end); x++ {
		if !row[x].tail {
			p.paintCell(image.Pt(x, y), row[x])
		}
	}
	if end < to {
		p.move(image.Pt(end, y))
		p.setStyle(grid.Style{})
		p.out = append(p.out, "\x1b[K"...)
	}
}

func (p *Painter) paintCell(at image.Point, c cell) {
	p.move(at)
	p.setStyle(c.style)
	doubtful := c.doubtful()
	if doubtful && c.wide { // a terminal that makes it narrow would leave its second column as it was
		p.out = append(p.out, "  "...)
		p.at = nowhere
		p.move(at)
	}
	p.out = c.appendText(p.out)
	switch {
	case doubtful:
		p.at = nowhere
	case c.wide:
		p.at.X += 2
	default:
		p.at.X++
	}
}

func (p *Painter) paintCursor(c view.Cursor) {
	if c.Visible {
		p.move(image.Pt(c.Col, c.Row))
		if c.Default {
			p.setShape(0)
		} else {
			p.setShape(cursorStyles[c.Shape])
		}
	}
	p.setVisible(c.Visible)
}

func (p *Painter) move(to image.Point) {
	if to != p.at {
		p.out = fmt.Appendf(p.out, "\x1b[%d;%dH", to.Y+1, to.X+1)
		p.at = to
	}
}

func (p *Painter) setStyle(style grid.Style) {
	if style != p.style {
		p.out = appendStyle(p.out, style, p.Depth)
		p.style = style
	}
}

func (p *Painter) setShape(shape int) {
	if shape != p.shape {
		p.out = fmt.Appendf(p.out, "\x1b[%d q", shape)
		p.shape = shape
	}
}

func (p *Painter) setVisible(visible bool) {
	switch {
	case visible && !p.visible:
		p.out = append(p.out, showCursor...)
	case !visible && p.visible:
		p.out = append(p.out, hideCursor...)
	}
	p.visible = visible
}
