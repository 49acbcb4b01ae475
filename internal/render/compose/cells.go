package compose

import (
	"boringterminal/internal/render/scene"
	"boringterminal/internal/vt/grid"
	"boringterminal/internal/vt/uni"
)

// imagePlaceholder marks the cells where a program wants a sprite.
const imagePlaceholder = 0x10eeee

// faintAlpha is how much of its colour faint text keeps.
const faintAlpha = 0x99

// A cell is one column of a row, with its colours settled.
type cell struct {
	look
	start, end int32 // of its cluster in Composer.text; equal for a blank
	wide       bool  // the next cell is the other half of this one
}

type look struct {
	fg, bg, underline grid.RGB
	filled            bool // its background is not the grid's
	concealed         bool // the program gave it one colour for both, so it is not meant to be read
	attrs             grid.Attrs
}

func (c *cell) blank() bool { return c.start == c.end }

func resolve(g *scene.Grid, s grid.Style) look {
	foreground, background := defaultColors(g)
	l := look{
		fg:        g.Palette.Resolve(s.Fg, foreground),
		bg:        g.Palette.Resolve(s.Bg, background),
		filled:    s.Bg != 0,
		concealed: s.Bg != 0 && s.Fg == s.Bg,
		attrs:     s.Attrs,
	}
	if s.Attrs&grid.Inverse != 0 {
		l.fg, l.bg, l.filled = l.bg, l.fg, true
	}
	if s.Attrs&grid.Faint != 0 {
		l.fg = over(l.bg, scene.Translucent(l.fg, faintAlpha))
	}
	if s.Attrs&grid.Invisible != 0 {
		l.attrs = grid.Invisible
	}
	l.underline = g.Palette.Resolve(s.UnderlineColor, l.fg)
	return l
}

// unpack fills c.cells with so many columns of a row, highlights applied.
func (c *Composer) unpack(g *scene.Grid, row, columns int) {
	var style grid.Style
	plain := resolve(g, style)
	current := plain
	c.cells, c.text = c.cells[:0], c.text[:0]
	for r := lineAt(g, row).Reader(); len(c.cells) < columns && r.Next(); {
		if r.Style != style {
			style, current = r.Style, resolve(g, r.Style)
		}
		start := int32(len(c.text))
		if text := r.Text(); (r.Rune != ' ' || len(text) > 1) && r.Rune != imagePlaceholder && style.Attrs&grid.Invisible == 0 {
			c.text = append(c.text, text...)
		}
		c.cells = append(c.cells, cell{current, start, int32(len(c.text)), r.Width == 2})
		if r.Width == 2 {
			c.cells = append(c.cells, cell{look: current})
		}
	}
	for len(c.cells) < columns {
		c.cells = append(c.cells, cell{look: plain})
	}

	for _, h := range g.Highlights {
		for i := range c.span(h.Span, row) {
			at := &c.cells[i]
			at.bg, at.filled = over(at.bg, h.Background), at.filled || h.Background.A > 0
			at.fg, at.underline = over(at.fg, h.Foreground), over(at.underline, h.Foreground)
		}
	}
	for _, span := range g.Underlines {
		for i := range c.span(span, row) {
			at := &c.cells[i]
			at.attrs, at.underline = at.attrs.WithUnderline(grid.SingleUnderline), at.fg
		}
	}
}

// span yields the columns of s that are in the unpacked row.
func (c *Composer) span(s scene.Span, row int) func(yield func(int) bool) {
	return func(yield func(int) bool) {
		for i := max(s.Start, 0); s.Row == row && i < min(s.End, len(c.cells)) && yield(i); i++ {
		}
	}
}

// overlayPreedit writes the composition over the unpacked row, within so many
// whole columns, and returns the column of its caret.
func (c *Composer) overlayPreedit(g *scene.Grid, columns int) (caret int) {
	text := g.Preedit.Text
	before := uni.StringWidth(text[:min(max(g.Preedit.Caret, 0), len(text))])
	// Show all of it if possible, and the caret in any case.
	col := min(g.Cursor.Col, columns-1-uni.StringWidth(text))
	col = max(col, min(0, columns-1-before))
	caret = col + before

	underlined := resolve(g, grid.Style{Attrs: grid.Attrs(0).WithUnderline(grid.SingleUnderline)})
	underlined.filled = true
	for text != "" {
		composing := underlined
		if at := len(g.Preedit.Text) - len(text); g.Preedit.Start <= at && at < g.Preedit.End {
			composing = resolve(g, grid.Style{Attrs: grid.Inverse})
		}
		size, width := uni.FirstCluster(text)
		if width > 0 && col >= 0 && col+width <= len(c.cells) {
			if col > 0 && c.cells[col-1].wide { // half of it would show
				c.cells[col-1] = cell{look: c.cells[col-1].look}
			}
			start := int32(len(c.text))
			c.text = append(c.text, text[:size]...)
			c.cells[col+width-1] = cell{look: composing}
			c.cells[col] = cell{composing, start, int32(len(c.text)), width == 2}
		}
		text, col = text[size:], col+width
	}
	return caret
}
