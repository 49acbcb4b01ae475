package view

import (
	"bytes"
	"encoding/binary"
	"encoding/json"

	"boringterminal/internal/vt/graphics"
	"boringterminal/internal/vt/grid"
)

// maxIdleImages is how many bytes of images out of view the window keeps, so
// that animations and scrolling do not send them again.
const maxIdleImages = 64 << 20

// An encoder knows what one Screen holds, and writes the parts that change it. At first that is nothing.
type encoder struct {
	firstFormat bool // only the parts that the first release reads

	state   []byte
	cursor  Cursor
	place   Place
	palette grid.Palette
	lines   []grid.Line
	images  map[uint64]int // their costs

	body []byte // scratch
}

func (e *encoder) appendPalette(dst []byte, palette grid.Palette) []byte {
	if palette == e.palette && e.state != nil {
		return dst
	}
	e.palette = palette
	return appendPart(dst, tagPalette, palette.Append(nil))
}

func (e *encoder) appendState(dst []byte, s State) []byte {
	s.Cursor.Default = s.Cursor.Default && !e.firstFormat
	c, p := s.Cursor, s.Place
	if !e.firstFormat {
		s.Cursor, s.Place = Cursor{}, Place{}
	}
	if text, _ := json.Marshal(s); !bytes.Equal(text, e.state) { // plain data cannot fail
		e.state, e.cursor, e.place = text, s.Cursor, s.Place
		dst = appendPart(dst, tagState, text)
	}
	if c != e.cursor {
		dst = e.appendNumbers(dst, tagCursor, c.Row, c.Col, int(c.Shape), bit(c.Visible), bit(c.Default))
	}
	if p != e.place {
		dst = e.appendNumbers(dst, tagPlace, p.History, p.Offset, p.Unread, bit(p.Continued), bit(p.HasUnread))
	}
	e.cursor, e.place = c, p
	return dst
}

func (e *encoder) appendNumbers(dst []byte, tag byte, numbers ...int) []byte {
	e.body = appendNumbers(e.body[:0], numbers...)
	return appendPart(dst, tag, e.body)
}

// appendRows follows the State that gives their number.
func (e *encoder) appendRows(dst []byte, lines []grid.Line) []byte {
	e.lines = resized(e.lines, len(lines))
	if !e.firstFormat {
		if s, ok := findScroll(e.lines, lines); ok {
			s.apply(e.lines)
			dst = e.appendNumbers(dst, tagScroll, s.top, s.bottom, max(s.by, -s.by), bit(s.by > 0))
		}
	}
	for y, line := range lines {
		if !bytes.Equal(line, e.lines[y]) {
			dst = e.appendRow(dst, y, line)
			e.lines[y] = append(e.lines[y][:0], line...)
		}
	}
	return dst
}

func (e *encoder) appendRow(dst []byte, y int, line grid.Line) []byte {
	if !e.firstFormat {
		e.body = appendEdit(appendNumbers(e.body[:0], y), e.lines[y], line)
		if len(e.body) < len(line) {
			return appendPart(dst, tagEdit, e.body)
		}
	}
	e.body = append(binary.LittleEndian.AppendUint16(e.body[:0], uint16(y)), line...)
	return appendPart(dst, tagRow, e.body)
}

// trackImages adds to f the images that the Screen lacks, and those it may drop.
func (e *encoder) trackImages(f *Frame, visible []graphics.Sprite) (sprites []Sprite) {
	if len(visible)+len(e.images) == 0 {
		return nil
	}
	if e.images == nil {
		e.images = map[uint64]int{}
	}
	shown := map[uint64]bool{}
	for _, sprite := range visible {
		sprites = append(sprites, Sprite{sprite.Key, sprite.Src, sprite.Dst, sprite.Clip, sprite.Z})
		shown[sprite.Key] = true
		if e.images[sprite.Key] == 0 {
			e.images[sprite.Key] = imageCost(sprite.Image)
			f.Images = append(f.Images, Image{sprite.Key, sprite.Image})
		}
	}
	idle := 0
	for key, cost := range e.images {
		if shown[key] {
			continue
		}
		idle += cost
		if idle > maxIdleImages {
			delete(e.images, key)
			f.Data = appendPart(f.Data, tagDrop, binary.LittleEndian.AppendUint64(nil, key))
		}
	}
	return sprites
}

func resized(lines []grid.Line, rows int) []grid.Line {
	if len(lines) >= rows {
		return lines[:rows]
	}
	return append(lines, make([]grid.Line, rows-len(lines))...)
}
