package view

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"image"

	"boringterminal/internal/vt"
	"boringterminal/internal/vt/grid"
)

// A Screen is the window's copy of what a View shows. The zero value is empty.
type Screen struct {
	State
	// Lines has an entry for each row. Apply replaces entries, but never changes a Line's bytes.
	Lines   []grid.Line
	Palette grid.Palette

	images map[uint64]*image.NRGBA
}

// AddImage takes one of a Frame's images.
func (s *Screen) AddImage(key uint64, pixels *image.NRGBA) {
	if s.images == nil {
		s.images = map[uint64]*image.NRGBA{}
	}
	s.images[key] = pixels
}

// Image returns a sprite's pixels, or nil if they never came.
func (s *Screen) Image(key uint64) *image.NRGBA { return s.images[key] }

var errDamagedFrame = errors.New("damaged frame")

// Apply takes a Frame's data, which it does not keep.
func (s *Screen) Apply(data []byte) error {
	for len(data) > 0 {
		size, n := binary.Uvarint(data[1:])
		if n <= 0 || size > uint64(len(data)-1-n) || !s.applyPart(data[0], data[1+n:][:size]) {
			return errDamagedFrame
		}
		data = data[1+n:][size:]
	}
	return nil
}

func (s *Screen) applyPart(tag byte, body []byte) (ok bool) {
	switch tag {
	case tagState:
		var state State
		if json.Unmarshal(body, &state) != nil || uint(state.Rows) > vt.MaxRows || uint(state.Cols) > vt.MaxCols {
			return false
		}
		s.State, s.Lines = state, resized(s.Lines, state.Rows)
	case tagPalette:
		if len(body) != grid.PaletteSize {
			return false
		}
		s.Palette = grid.ParsePalette(body)
	case tagRow:
		if len(body) < 2 || int(binary.LittleEndian.Uint16(body)) >= len(s.Lines) {
			return false
		}
		line, err := grid.ParseLine(bytes.Clone(body[2:]))
		s.Lines[binary.LittleEndian.Uint16(body)] = line
		return err == nil
	case tagDrop:
		if len(body) != 8 {
			return false
		}
		delete(s.images, binary.LittleEndian.Uint64(body))
	}
	return true
}
