package view

import (
	"encoding/binary"
	"image"
	"time"

	"boringterminal/internal/input"
)

// A frame holds only what has changed, as a series of parts. Each is a tag, a length and that many
// bytes, so a reader can skip tags it does not know. Lengths and numbers are uvarints unless their
// size is given.
const (
	tagState   = 'S' // a State in JSON, which replaces the whole of the last
	tagPalette = 'P' // grid.PaletteSize bytes
	tagRow     = 'R' // a row's number (16 bits) and its grid.Line
	tagDrop    = 'D' // the key (64 bits) of an image that is no longer needed

	// The first release knew none of these. The first two take out of State what changes most.
	tagCursor = 'C' // row, column, shape, and 1 or 0 for each of Visible and Default
	tagPlace  = 'V' // History, Offset, Unread, and 1 or 0 for each of Continued and HasUnread
	tagScroll = 'M' // a scroll's top, bottom, distance, and 1 if it is downward
	tagEdit   = 'E' // a row's number and an edit of its line, as in edit.go

	tagCompact   = 'L' // a row's number and its line, in grid's compact form
	tagHighlight = 'H' // a kind, a row's number and its spans, as in highlight.go
	tagCount     = 'N' // a search's Count and Index
	tagLift      = 'U' // by how many pixels all sprites have gone up
)

// maxSpans bounds the search matches in a State. Further ones are not highlighted.
const maxSpans = 16384

// State is all that a window needs of a view but its text and colours.
type State struct {
	Cols, Rows int
	Cursor     Cursor
	Reverse    bool        `json:",omitempty"`
	Modes      input.Modes // whether the mouse is the program's, and whether to confirm a paste
	Place
	Pointer string `json:",omitempty"` // as vt.Terminal.Pointer
	Copying bool   `json:",omitempty"` // Cursor is copy mode's

	HasSelection bool     `json:",omitempty"` // even if it is out of view
	Selection    []Span   `json:",omitempty"`
	Search       Found    `json:",omitzero"`
	Sprites      []Sprite `json:",omitempty"`
}

// A Place says where a view is in its terminal's text.
type Place struct {
	History int // how many lines are above the screen
	Offset  int // how many of them the view is scrolled back
	// Continued says that the first row is the rest of a line above the view.
	Continued bool `json:",omitempty"`
	// Unread numbers from 1 the row above which the user stopped reading, or is 0.
	Unread    int  `json:",omitempty"`
	HasUnread bool `json:",omitempty"` // even if it is out of view
}

// A Sprite shows part of an image, as a graphics.Sprite does. Screen.Image has its pixels.
type Sprite struct {
	Key            uint64
	Src, Dst, Clip image.Rectangle
	Z              int32
}

// lifted returns the sprites that are still in view after going up by so many pixels.
func lifted(sprites []Sprite, by int) (rest []Sprite) {
	for _, s := range sprites {
		s.Dst, s.Clip = s.Dst.Sub(image.Pt(0, by)), s.Clip.Sub(image.Pt(0, by))
		s.Clip.Min.Y = max(s.Clip.Min.Y, 0)
		if !s.Clip.Empty() {
			rest = append(rest, s)
		}
	}
	return rest
}

// An Image is pixels that never change, and the key that sprites know them by.
type Image struct {
	Key    uint64
	Pixels *image.NRGBA
}

// imageCost is what pixels count against a limit, where tiny ones must count too.
func imageCost(pixels *image.NRGBA) int { return len(pixels.Pix) + 4096 }

// A Frame brings a Screen up to date.
type Frame struct {
	Data   []byte    // for Screen.Apply; nil if nothing has changed
	Images []Image   // for Screen.AddImage, before Data
	Due    time.Time // when an animation needs another frame, or zero
}

func appendPart(dst []byte, tag byte, body []byte) []byte {
	return append(binary.AppendUvarint(append(dst, tag), uint64(len(body))), body...)
}

func appendNumbers(dst []byte, numbers ...int) []byte {
	for _, n := range numbers {
		dst = binary.AppendUvarint(dst, uint64(n))
	}
	return dst
}

// maxNumber is above any count of lines, and leaves room to multiply by pixels.
const maxNumber = 1 << 40

// cutNumbers reads what appendNumbers wrote.
func cutNumbers(data []byte, numbers ...*int) (rest []byte, ok bool) {
	for _, number := range numbers {
		n, size := binary.Uvarint(data)
		if size <= 0 || n > maxNumber {
			return nil, false
		}
		*number, data = int(n), data[size:]
	}
	return data, true
}

func bit(on bool) int {
	if on {
		return 1
	}
	return 0
}
