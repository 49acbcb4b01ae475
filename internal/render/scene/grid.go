package scene

import (
	"image"

	"boringterminal/internal/vt/grid"
)

// A Grid is a terminal's screen. Its first cell is at Rect.Min, and everything
// in it is clipped to Rect, which is filled with the default background.
type Grid struct {
	Rect    image.Rectangle
	Lines   []grid.Line
	Palette *grid.Palette
	Reverse bool // reverse video: the default foreground and background swap

	Cursor     Cursor
	Highlights []Highlight // later ones win
	Underlines []Span      // drawn in the text's colour, as for a hovered link
	Preedit    Preedit
	Sprites    []Sprite

	// MinContrast is the least ratio of text to its background, as WCAG measures it. Up to 1 it changes nothing.
	// Text that a program has given its background's very colour stays hidden.
	MinContrast float64
	// Margin, unless empty, is a rectangle around Rect that the backgrounds of the outermost cells fill.
	Margin image.Rectangle

	// Dim fades the grid toward its background: 0 not at all, 255 wholly.
	Dim uint8
}

// A Span is the cells of one row from column Start up to, but not including, End.
type Span struct{ Row, Start, End int }

// A Highlight recolours cells, as for a selection or a search match.
type Highlight struct {
	Span
	Background Color // blended over the cells' own
	Foreground Color // the zero Color leaves the text's colour alone
}

// A Cursor marks one cell, or both cells of a wide character.
// The zero Cursor is hidden.
type Cursor struct {
	Row, Col int
	Shape    CursorShape
	Color    grid.RGB // gives way if it is like the cell's background; text under a Block stays readable
}

// A CursorShape says how a cursor is drawn.
type CursorShape uint8

// Hollow is the outline of a Block, for a terminal that lacks the keyboard.
const (
	Hidden CursorShape = iota
	Block
	Bar
	Underline
	Hollow
)

// A Preedit is text that an input method is still composing. It is drawn,
// underlined, over the cells from the cursor's position on (even if the cursor
// is hidden), and moved left if it would not fit. The cursor becomes its caret.
type Preedit struct {
	Text  string
	Caret int // byte offset in Text
	// Start and End bound, in bytes, the clause being converted, which is highlighted.
	Start, End int
}

// A Sprite shows a part of an image in a grid.
type Sprite struct {
	// Key identifies the pixels across all grids: use a new one when they change.
	// An image's texture is released once a scene no longer shows it.
	Key   uint64
	Image *image.NRGBA    // must not change while Key stays the same
	Src   image.Rectangle // within Image
	Dst   image.Rectangle // relative to the grid's Rect.Min; Src is scaled to fill it
	Clip  image.Rectangle // measured like Dst; an empty one does not clip

	// Z orders sprites as in kitty's graphics protocol: from zero up they cover
	// the text, below zero they lie under it, and below UnderBackgrounds they
	// lie under coloured cell backgrounds too. Ties keep their order.
	Z int32
}

// UnderBackgrounds is the lowest Z that still covers cell backgrounds.
const UnderBackgrounds = -1 << 30
