// Package paint draws cells on another terminal. Every control byte that it writes is its
// own, so nothing that a program prints can act on that terminal.
package paint

import (
	"image"
	"strings"
	"unicode"
	"unicode/utf8"

	"boringterminal/internal/safetext"
	"boringterminal/internal/view"
	"boringterminal/internal/vt/grid"
	"boringterminal/internal/vt/uni"
)

// A cell is one column of a row. The zero value is a plain blank.
type cell struct {
	text  string // one cluster, or empty for a blank
	style grid.Style
	wide  bool // the next cell is its tail
	tail  bool
}

// A Picture is all that a terminal should show.
type Picture struct {
	Cursor view.Cursor

	size  image.Point
	cells []cell
}

// NewPicture returns a blank picture with a hidden cursor.
func NewPicture(size image.Point) *Picture {
	return &Picture{size: size, cells: make([]cell, size.X*size.Y)}
}

// Size returns the columns and rows.
func (p *Picture) Size() image.Point { return p.size }

func (p *Picture) row(y int) []cell { return p.cells[y*p.size.X:][:p.size.X] }

// Fill blanks a rectangle, which must part no wide character, in a style.
func (p *Picture) Fill(r image.Rectangle, style grid.Style) {
	r = r.Intersect(image.Rectangle{Max: p.size})
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			p.row(y)[x] = cell{style: style}
		}
	}
}

// Line draws a session's line from a point, which may be left of the picture, changing each style.
func (p *Picture) Line(at image.Point, line grid.Line, restyle func(grid.Style) grid.Style) {
	for r := line.Reader(); r.Next() && at.X+r.Col < p.size.X; {
		style, text := restyle(r.Style), string(r.Text())
		if style.Attrs&grid.Invisible != 0 || r.Rune == imagePlaceholder {
			text = ""
		}
		style.Attrs = (style.Attrs & drawn).WithUnderline(style.Attrs.Underline())
		p.put(at.Add(image.Pt(r.Col, 0)), text, r.Width, style)
	}
}

const drawn = grid.Bold | grid.Faint | grid.Italic | grid.Blink | grid.Inverse | grid.Strike | grid.Overline

// imagePlaceholder stands for a cell of an image, which in the outer terminal would be one of its own.
const imagePlaceholder = '\U0010EEEE'

// Text draws untrusted text in at most cols columns, and returns the point after it.
func (p *Picture) Text(at image.Point, cols int, text string, style grid.Style) image.Point {
	for text = safetext.Cut(safetext.Disarm(text), cols); text != ""; {
		size, width := uni.FirstCluster(text)
		p.put(at, text[:size], width, style)
		at.X += width
		text = text[size:]
	}
	return at
}

// put sets a cell. A wide character that the picture's edge cuts becomes a blank.
func (p *Picture) put(at image.Point, text string, width int, style grid.Style) {
	p.Fill(image.Rect(at.X, at.Y, at.X+width, at.Y+1), style)
	if width == 0 || text == " " || text == "" || at.X+width > p.size.X || !at.In(image.Rectangle{Max: p.size}) {
		return
	}
	if !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl) {
		text = string(utf8.RuneError)
	}
	row := p.row(at.Y)
	row[at.X] = cell{text: text, style: style, wide: width > 1}
	if width > 1 {
		row[at.X+1].tail = true
	}
}

// String returns the text of the rows, without their trailing blanks.
func (p *Picture) String() string {
	rows := make([]string, p.size.Y)
	for y := range rows {
		var text []byte
		for _, c := range p.row(y) {
			text = c.appendText(text)
		}
		rows[y] = strings.TrimRight(string(text), " ")
	}
	return strings.Join(rows, "\n")
}

func (c cell) appendText(dst []byte) []byte {
	if c.text == "" && !c.tail {
		return append(dst, ' ')
	}
	return append(dst, c.text...)
}

// doubtful reports whether terminals disagree on c's width, as they do on emoji, marks and new characters.
func (c cell) doubtful() bool {
	r, size := utf8.DecodeRuneInString(c.text)
	return size < len(c.text) || size > 0 && !unicode.Is(agreed, r)
}

// agreed holds old and common characters, whose widths every terminal knows.
var agreed = &unicode.RangeTable{R16: []unicode.Range16{
	{Lo: ' ', Hi: '~', Stride: 1},
	{Lo: 'À', Hi: 'ɏ', Stride: 1},
	{Lo: 'Ѐ', Hi: 'џ', Stride: 1},
	{Lo: '─', Hi: '▟', Stride: 1},
	{Lo: 'ぁ', Hi: 'ん', Stride: 1},
	{Lo: 'ァ', Hi: 'ー', Stride: 1},
	{Lo: '一', Hi: '龥', Stride: 1},
	{Lo: '가', Hi: '힣', Stride: 1},
}}
