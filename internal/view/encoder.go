package view

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"iter"
	"slices"

	"boringterminal/internal/vt/graphics"
	"boringterminal/internal/vt/grid"
)

// maxIdleImages is how many bytes of images out of view the window keeps, so
// that animations and scrolling do not send them again.
const maxIdleImages = 64 << 20

// An encoder knows what one Screen holds, and writes the parts that change it. At first that is nothing.
type encoder struct {
	firstFormat bool // only the parts that the first release reads

	state    State
	settings []byte // the part of it that only JSON carries
	palette  grid.Palette
	lines    []grid.Line
	images   map[uint64]int // their costs

	body []byte // scratch
}

func (e *encoder) appendPalette(dst []byte, palette grid.Palette) []byte {
	if palette == e.palette && e.settings != nil {
		return dst
	}
	e.palette = palette
	return appendPart(dst, tagPalette, palette.Append(nil))
}

// appendPicture appends what has changed in s and its lines.
func (e *encoder) appendPicture(dst []byte, s State, lines []grid.Line) []byte {
	sameHeight := len(e.lines) == len(lines) // a scroll comes before the State, so it must fit the old one
	e.lines = resized(e.lines, len(lines))
	if e.firstFormat {
		s.Cursor.Default = false
		if text := stateText(s); !bytes.Equal(text, e.settings) {
			e.settings, dst = text, appendPart(dst, tagState, text)
		}
		return e.appendRows(dst, lines)
	}
	move, scrolled := findScroll(e.lines, lines)
	if scrolled && sameHeight {
		dst = e.appendScroll(dst, move)
	}
	return e.appendRows(e.appendState(dst, s), lines)
}

func stateText(s State) []byte {
	text, _ := json.Marshal(s) // plain data cannot fail
	return text
}

func (e *encoder) appendScroll(dst []byte, move scroll) []byte {
	move.apply(e.lines)
	for _, spans := range e.state.highlights() {
		*spans = move.spans(*spans)
	}
	return e.appendNumbers(dst, tagScroll, move.top, move.bottom, max(move.by, -move.by), bit(move.by > 0))
}

// appendState sends JSON only for a change that the small parts cannot tell.
func (e *encoder) appendState(dst []byte, s State) []byte {
	settings := s
	settings.Cursor, settings.Place, settings.Selection, settings.Sprites = Cursor{}, Place{}, nil, nil
	settings.Search = Found{Query: s.Search.Query, Problem: s.Search.Problem}
	text := stateText(settings)
	lift, canLift := findLift(e.state.Sprites, s.Sprites)
	if !bytes.Equal(text, e.settings) || !canLift || !e.fewHighlightsChange(s) {
		dst = appendPart(dst, tagState, stateText(s))
	} else {
		if lift > 0 {
			dst = e.appendNumbers(dst, tagLift, lift)
		}
		dst = e.appendHighlights(e.appendCounts(dst, s), s)
	}
	e.settings, e.state = text, s
	return dst
}

func (e *encoder) appendCounts(dst []byte, s State) []byte {
	if c := s.Cursor; c != e.state.Cursor {
		dst = e.appendNumbers(dst, tagCursor, c.Row, c.Col, int(c.Shape), bit(c.Visible), bit(c.Default))
	}
	if p := s.Place; p != e.state.Place {
		dst = e.appendNumbers(dst, tagPlace, p.History, p.Offset, p.Unread, bit(p.Continued), bit(p.HasUnread))
	}
	if f := s.Search; f.Count != e.state.Search.Count || f.Index != e.state.Search.Index {
		dst = e.appendNumbers(dst, tagCount, f.Count, f.Index)
	}
	return dst
}

// changedHighlights yields the kind and row of each highlight that the Screen lacks.
func (e *encoder) changedHighlights(s State) iter.Seq2[int, int] {
	return func(yield func(kind, y int) bool) {
		for kind, spans := range s.highlights() {
			old := *e.state.highlights()[kind]
			for y := 0; y < s.Rows && len(old)+len(*spans) > 0; y++ {
				if !slices.Equal(onRow(old, y), onRow(*spans, y)) && !yield(kind, y) {
					return
				}
			}
		}
	}
}

func (e *encoder) fewHighlightsChange(s State) bool {
	count := 0
	for range e.changedHighlights(s) {
		count++
	}
	return count <= maxHighlights && disjoint(s.Search.Matches) && disjoint(e.state.Search.Matches)
}

func (e *encoder) appendHighlights(dst []byte, s State) []byte {
	for kind, y := range e.changedHighlights(s) {
		e.body = appendHighlight(appendNumbers(e.body[:0], kind, y), onRow(*s.highlights()[kind], y))
		dst = appendPart(dst, tagHighlight, e.body)
	}
	return dst
}

// findLift returns how far up old must go to be sprites, if that is all that differs.
func findLift(old, sprites []Sprite) (by int, ok bool) {
	if len(old) == 0 || len(sprites) == 0 {
		return min(len(old), 1) * maxPixel, len(sprites) == 0
	}
	lowest := func(list []Sprite) int {
		return slices.MaxFunc(list, func(a, b Sprite) int { return a.Clip.Max.Y - b.Clip.Max.Y }).Clip.Max.Y
	}
	by = lowest(old) - lowest(sprites)
	return by, by >= 0 && slices.Equal(lifted(old, by), sprites)
}

func (e *encoder) appendNumbers(dst []byte, tag byte, numbers ...int) []byte {
	e.body = appendNumbers(e.body[:0], numbers...)
	return appendPart(dst, tag, e.body)
}

// appendRows follows the State that gives their number.
func (e *encoder) appendRows(dst []byte, lines []grid.Line) []byte {
	for y, line := range lines {
		if !bytes.Equal(line, e.lines[y]) {
			dst = e.appendRow(dst, y, line)
			e.lines[y] = append(e.lines[y][:0], line...)
		}
	}
	return dst
}

func (e *encoder) appendRow(dst []byte, y int, line grid.Line) []byte {
	if e.firstFormat || len(line) == 0 {
		e.body = append(binary.LittleEndian.AppendUint16(e.body[:0], uint16(y)), line...)
		return appendPart(dst, tagRow, e.body)
	}
	e.body = appendEdit(appendNumbers(e.body[:0], y), e.lines[y], line)
	size := len(e.body)
	e.body = line.AppendCompact(appendNumbers(e.body, y))
	edit, compact := e.body[:size], e.body[size:]
	if len(edit) < len(compact) {
		return appendPart(dst, tagEdit, edit)
	}
	return appendPart(dst, tagCompact, compact)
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
