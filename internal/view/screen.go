package view

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"image"
	"slices"
	"unicode/utf8"

	"boringterminal/internal/vt"
	"boringterminal/internal/vt/graphics"
	"boringterminal/internal/vt/grid"
)

// Frames may come from another machine, so a Screen checks all of them. These limits are above what a View sends.
const (
	maxLineBytes   = 512 << 10 // the widest row, with a style and the longest cluster in each cell
	maxScreenBytes = 64 << 20
	maxStateBytes  = 4 << 20
	// maxCommas bounds what a State's JSON unpacks to, since "{}," is a whole sprite.
	maxCommas = 16*graphics.MaxSprites + 4*maxSpans
	// maxImageBytes holds the images in view, those that replace them, and the idle ones.
	maxImageBytes = 3*graphics.Quota + maxIdleImages
	maxPixel      = 1 << 24 // of a sprite's corner, from the view's
)

var errDamagedFrame = errors.New("damaged frame")

// A Screen is the window's copy of what a View shows. The zero value is empty.
// Whatever it is sent, its lines are well formed and its spans lie within them.
type Screen struct {
	State
	// Lines has an entry for each row. Apply never changes a Line's bytes.
	Lines   []grid.Line
	Palette grid.Palette

	images     map[uint64]*image.NRGBA
	imageBytes int
}

// AddImage takes one of a Frame's images, unless it is malformed or there are too many.
func (s *Screen) AddImage(key uint64, pixels *image.NRGBA) {
	s.dropImage(key)
	size := pixels.Rect.Max
	whole := pixels.Rect.Min == image.Point{} && within(size.X, 1, graphics.MaxSide) && within(size.Y, 1, graphics.MaxSide) &&
		pixels.Stride == 4*size.X && len(pixels.Pix) == pixels.Stride*size.Y
	if !whole || s.imageBytes+imageCost(pixels) > maxImageBytes {
		return
	}
	if s.images == nil {
		s.images = map[uint64]*image.NRGBA{}
	}
	s.images[key] = pixels
	s.imageBytes += imageCost(pixels)
}

func (s *Screen) dropImage(key uint64) {
	if pixels := s.images[key]; pixels != nil {
		s.imageBytes -= imageCost(pixels)
		delete(s.images, key)
	}
}

// Image returns a sprite's pixels, or nil if they never came.
func (s *Screen) Image(key uint64) *image.NRGBA { return s.images[key] }

// Whole returns a frame's data that gives an empty Screen this picture, without its images. It is nil if there is none.
func (s *Screen) Whole() []byte {
	if s.Rows == 0 {
		return nil
	}
	var e encoder
	return e.appendPicture(e.appendPalette(nil, s.Palette), s.State, s.Lines)
}

// Apply takes a Frame's data, which it does not keep. After an error the picture is as it was.
func (s *Screen) Apply(data []byte) error {
	before := *s
	s.Lines = slices.Clone(s.Lines)
	if !s.applyParts(data) || !s.valid() || totalBytes(s.Lines) > maxScreenBytes {
		s.State, s.Lines, s.Palette = before.State, before.Lines, before.Palette
		return errDamagedFrame
	}
	return nil
}

func (s *Screen) applyParts(data []byte) (ok bool) {
	// A few bytes can ask for much work, so the costly parts may come only as often as they need to.
	var states, scrolls, lifts, highlights, rows, written int
	for len(data) > 0 {
		var size int
		tag := data[0]
		data, ok = cutNumbers(data[1:], &size)
		if !ok || size > len(data) {
			return false
		}
		body := data[:size]
		data = data[size:]
		switch tag {
		case tagState:
			states++
			ok = states == 1 && s.setState(body)
		case tagScroll:
			scrolls++
			ok = scrolls == 1 && s.scroll(body)
		case tagLift:
			lifts++
			ok = lifts == 1 && s.lift(body)
		case tagHighlight:
			highlights++
			ok = highlights <= maxHighlights && s.setHighlight(body)
		case tagRow, tagEdit, tagCompact:
			size, ok = s.setRow(tag, body)
			rows, written = rows+1, written+size
			ok = ok && rows <= vt.MaxRows && written <= maxScreenBytes
		default:
			ok = s.applySmallPart(tag, body)
		}
		if !ok {
			return false
		}
	}
	return true
}

func (s *Screen) applySmallPart(tag byte, body []byte) (ok bool) {
	switch tag {
	case tagCursor:
		var shape, visible, isDefault int
		_, ok = cutNumbers(body, &s.Cursor.Row, &s.Cursor.Col, &shape, &visible, &isDefault)
		s.Cursor.Shape, s.Cursor.Visible, s.Cursor.Default = grid.CursorShape(shape), visible == 1, isDefault == 1
		return ok
	case tagPlace:
		var continued, hasUnread int
		_, ok = cutNumbers(body, &s.History, &s.Offset, &s.Unread, &continued, &hasUnread)
		s.Continued, s.HasUnread = continued == 1, hasUnread == 1
		return ok
	case tagCount:
		_, ok = cutNumbers(body, &s.Search.Count, &s.Search.Index)
		return ok
	case tagPalette:
		if len(body) != grid.PaletteSize {
			return false
		}
		s.Palette = grid.ParsePalette(body)
	case tagDrop:
		if len(body) != 8 {
			return false
		}
		s.dropImage(binary.LittleEndian.Uint64(body))
	}
	return true
}

func (s *Screen) setState(text []byte) bool {
	if len(text) > maxStateBytes || bytes.Count(text, []byte{','}) > maxCommas {
		return false
	}
	var state State
	if json.Unmarshal(text, &state) != nil || !within(state.Rows, 1, vt.MaxRows) || !within(state.Cols, 1, vt.MaxCols) {
		return false
	}
	s.State, s.Lines = state, resized(s.Lines, state.Rows)
	return true
}

func (s *Screen) scroll(body []byte) bool {
	var move scroll
	var down int
	_, ok := cutNumbers(body, &move.top, &move.bottom, &move.by, &down)
	if !ok || move.bottom > len(s.Lines) || move.by > move.bottom-move.top {
		return false
	}
	if down == 0 {
		move.by = -move.by
	}
	move.apply(s.Lines)
	for _, spans := range s.highlights() {
		*spans = move.spans(*spans)
	}
	return true
}

func (s *Screen) lift(body []byte) bool {
	var by int
	_, ok := cutNumbers(body, &by)
	s.Sprites = lifted(s.Sprites, by)
	return ok
}

func (s *Screen) setHighlight(body []byte) bool {
	var kind, y int
	body, ok := cutNumbers(body, &kind, &y)
	if !ok || kind >= highlightKinds {
		return false
	}
	spans := s.highlights()[kind]
	*spans, ok = withHighlight(*spans, y, body)
	return ok
}

// setRow returns the size of the line that it made.
func (s *Screen) setRow(tag byte, body []byte) (size int, ok bool) {
	var y int
	if tag != tagRow {
		body, ok = cutNumbers(body, &y)
	} else if len(body) >= 2 {
		y, body, ok = int(binary.LittleEndian.Uint16(body)), body[2:], true
	}
	if !ok || y >= len(s.Lines) || len(body) > maxLineBytes {
		return 0, false
	}
	switch tag {
	case tagEdit:
		body, ok = applyEdit(s.Lines[y], body)
	case tagCompact:
		body, ok = grid.Expand(body, maxLineBytes)
	default:
		body = bytes.Clone(body)
	}
	line, err := grid.ParseLine(body)
	s.Lines[y] = line
	return cap(body), ok && err == nil && len(line) <= maxLineBytes && line.Cols() <= vt.MaxCols
}

// totalBytes counts capacity, since an edit can leave a short line in a long buffer.
func totalBytes(lines []grid.Line) (total int) {
	for _, line := range lines {
		total += cap(line)
	}
	return total
}

func (s *State) valid() bool {
	badSpan := func(span Span) bool {
		return !within(span.Row, 0, s.Rows-1) || !within(span.From, 0, span.To) || span.To > s.Cols
	}
	for _, spans := range s.highlights() {
		if len(*spans) > maxSpans || slices.ContainsFunc(*spans, badSpan) {
			return false
		}
	}
	c, found := s.Cursor, s.Search
	return within(c.Row, 0, maxNumber) && within(c.Col, 0, max(s.Cols-1, 0)) && c.Shape <= grid.BarCursor && (c.Row < s.Rows || !c.Visible) &&
		within(s.Offset, 0, s.History) && s.History <= maxNumber && within(s.Unread, 0, s.Rows) &&
		within(found.Index, 0, found.Count) && utf8.RuneCountInString(found.Query) <= maxQuery && len(found.Problem) <= maxQuery && vt.IsPointer(s.Pointer) &&
		len(s.Sprites) <= graphics.MaxSprites && !slices.ContainsFunc(s.Sprites, Sprite.malformed)
}

func (s Sprite) malformed() bool {
	tooFar := func(p image.Point) bool { return !p.In(image.Rect(-maxPixel, -maxPixel, maxPixel, maxPixel)) }
	return slices.ContainsFunc([]image.Point{s.Src.Min, s.Src.Max, s.Dst.Min, s.Dst.Max, s.Clip.Min, s.Clip.Max}, tooFar)
}

func within(n, least, most int) bool { return least <= n && n <= most }
