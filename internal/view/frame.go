package view

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"image"
	"time"

	"boringterminal/internal/input"
	"boringterminal/internal/vt/graphics"
	"boringterminal/internal/vt/grid"
)

// A frame holds only what has changed, as a series of parts. Each is a tag, a
// length (uvarint) and that many bytes, so a reader can skip tags it does not know.
const (
	tagState   = 'S' // a State in JSON
	tagPalette = 'P' // grid.PaletteSize bytes
	tagRow     = 'R' // a row's number (16 bits) and its grid.Line
	tagDrop    = 'D' // the key (64 bits) of an image that is no longer needed
)

// State is all that a window needs of a view but its text and colours.
type State struct {
	Cols, Rows int
	Cursor     Cursor
	Reverse    bool        `json:",omitempty"`
	Modes      input.Modes // whether the mouse is the program's, and whether to confirm a paste

	History int // how many lines are above the screen
	Offset  int // how many of them the view is scrolled back
	// Continued says that the first row is the rest of a line above the view.
	Continued bool `json:",omitempty"`

	HasSelection bool     `json:",omitempty"` // even if it is out of view
	Selection    []Span   `json:",omitempty"`
	Search       Found    `json:",omitzero"`
	Sprites      []Sprite `json:",omitempty"`
}

// A Sprite shows part of an image, as a graphics.Sprite does. Screen.Image has its pixels.
type Sprite struct {
	Key            uint64
	Src, Dst, Clip image.Rectangle
	Z              int32
}

// An Image is pixels that never change, and the key that sprites know them by.
type Image struct {
	Key    uint64
	Pixels *image.NRGBA
}

// A Frame brings a Screen up to date.
type Frame struct {
	Data   []byte    // for Screen.Apply; nil if nothing has changed
	Images []Image   // for Screen.AddImage, before Data
	Due    time.Time // when an animation needs another frame, or zero
}

// sent is what the window holds.
type sent struct {
	state   []byte
	palette grid.Palette
	lines   []grid.Line
	images  map[uint64]int // sizes in bytes
	top     int64          // the terminal's Top
}

// maxIdleImages is how many bytes of images out of view the window keeps, so
// that animations and scrolling do not send them again.
const maxIdleImages = 64 << 20

// Forget makes the next frame a whole one, for a new Screen.
func (v *View) Forget() { v.sent = sent{top: v.sent.top} }

// Capture returns what has changed since the last frame. The caller owns it.
func (v *View) Capture(now time.Time) Frame {
	v.catchUp()
	v.awaitReprint(now)
	t, s, first := v.term, &v.sent, v.first()
	state := v.state()
	var f Frame

	if palette := t.Palette(); palette != s.palette || s.state == nil {
		s.palette, f.Data = palette, appendPart(f.Data, tagPalette, palette.Append(nil))
	}
	var rows []byte
	s.lines, s.top = resized(s.lines, state.Rows), t.Top()
	for y, old := range s.lines {
		if line := t.Line(first + int64(y)); !bytes.Equal(line, old) {
			s.lines[y] = append(old[:0], line...)
			rows = binary.AppendUvarint(append(rows, tagRow), uint64(2+len(line)))
			rows = append(binary.LittleEndian.AppendUint16(rows, uint16(y)), line...)
		}
	}
	var sprites []graphics.Sprite
	sprites, f.Due = t.Sprites(first, s.lines, now)
	state.Sprites = s.trackImages(&f, sprites)
	if text, _ := json.Marshal(state); !bytes.Equal(text, s.state) { // plain data cannot fail
		s.state, f.Data = text, appendPart(f.Data, tagState, text)
	}
	f.Data = append(f.Data, rows...)
	return f
}

func (v *View) state() State {
	t := v.term
	s := State{
		Reverse: t.ReverseVideo(), Modes: t.InputModes(), Search: v.found(),
		History: int(t.Top() - t.First()), Offset: v.Offset(), Continued: t.Continues(v.first() - 1),
	}
	s.Cols, s.Rows = t.Size()
	c := &s.Cursor
	c.Row, c.Col, c.Shape, c.Visible = t.Cursor()
	c.Row += s.Offset
	c.Visible = c.Visible && c.Row < s.Rows
	if all := v.selection.span(); v.selection.active && all.from != all.to {
		s.HasSelection, s.Selection = true, v.appendRows(nil, all, v.selection.unit == Rectangle)
	}
	return s
}

// trackImages adds to f the images that the window lacks, and those it may drop.
func (s *sent) trackImages(f *Frame, visible []graphics.Sprite) (sprites []Sprite) {
	if len(visible)+len(s.images) == 0 {
		return nil
	}
	if s.images == nil {
		s.images = map[uint64]int{}
	}
	shown := map[uint64]bool{}
	for _, sprite := range visible {
		sprites = append(sprites, Sprite{sprite.Key, sprite.Src, sprite.Dst, sprite.Clip, sprite.Z})
		if shown[sprite.Key] = true; s.images[sprite.Key] == 0 {
			s.images[sprite.Key] = len(sprite.Image.Pix) + 4096 // so that tiny ones count too
			f.Images = append(f.Images, Image{sprite.Key, sprite.Image})
		}
	}
	idle := 0
	for key, size := range s.images {
		if shown[key] {
			continue
		}
		if idle += size; idle > maxIdleImages {
			delete(s.images, key)
			f.Data = appendPart(f.Data, tagDrop, binary.LittleEndian.AppendUint64(nil, key))
		}
	}
	return sprites
}

func appendPart(dst []byte, tag byte, body []byte) []byte {
	return append(binary.AppendUvarint(append(dst, tag), uint64(len(body))), body...)
}

func resized(lines []grid.Line, rows int) []grid.Line {
	if len(lines) >= rows {
		return lines[:rows]
	}
	return append(lines, make([]grid.Line, rows-len(lines))...)
}
