package view

import "time"

// UseFirstFormat keeps the frames from now on to the parts that the first release's Screen reads.
func (v *View) UseFirstFormat() { v.encoder = encoder{firstFormat: true} }

// Forget makes the next frame a whole one, for a new Screen.
func (v *View) Forget() { v.encoder = encoder{firstFormat: v.encoder.firstFormat} }

// Capture returns what has changed since the last frame. The caller owns it.
func (v *View) Capture(now time.Time) Frame {
	v.catchUp()
	v.awaitReprint(now)
	v.keepCopyCursorInView()
	t, e, first, state := v.term, &v.encoder, v.first(), v.state()
	v.capturedTop = t.Top()
	v.lines = resized(v.lines, state.Rows)
	defer clear(v.lines) // they are the terminal's
	for y := range v.lines {
		v.lines[y] = t.Line(first + int64(y))
	}
	sprites, due := t.Sprites(first, v.lines, now)

	f := Frame{Data: e.appendPalette(nil, t.Palette()), Due: due}
	state.Sprites = e.trackImages(&f, sprites)
	f.Data = e.appendPicture(f.Data, state, v.lines)
	return f
}

func (v *View) state() State {
	t := v.term
	s := State{Reverse: t.ReverseVideo(), Modes: t.InputModes(), Search: v.found(), Pointer: t.Pointer(), Copying: v.copy.on}
	s.Cols, s.Rows = t.Size()
	s.Place = Place{History: int(t.Top() - t.First()), Offset: v.Offset(), Continued: t.Continues(v.first() - 1)}
	if line, ok := t.Unread(); ok {
		s.HasUnread = true
		if row := int(line - v.first()); within(row, 0, s.Rows-1) {
			s.Unread = row + 1
		}
	}
	s.Cursor = v.cursor(s.Rows)
	if all := v.selection.span(); v.selection.active && all.from != all.to {
		s.HasSelection, s.Selection = true, v.appendRows(nil, all, v.selection.unit == Rectangle)
	}
	return s
}

func (v *View) cursor(rows int) Cursor {
	if at := v.copy.at; v.copy.on {
		return Cursor{Row: int(at.Line - v.first()), Col: at.Col, Visible: true}
	}
	row, col, shape, visible := v.term.Cursor()
	row += v.Offset()
	return Cursor{Row: row, Col: col, Visible: visible && row < rows, Shape: shape, Default: v.term.DefaultCursor()}
}
