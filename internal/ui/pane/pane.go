// Package pane is one session on screen: its mirror of the service's view,
// where its cells are, what is under the pointer, and how it is drawn.
package pane

import (
	"image"
	"slices"

	"boringterminal/internal/input"
	"boringterminal/internal/kit"
	"boringterminal/internal/render/scene"
	"boringterminal/internal/view"
	"boringterminal/internal/vt"
	"boringterminal/internal/vt/grid"
	"boringterminal/internal/wire"
)

// A Box is where a pane is.
type Box struct {
	Frame image.Rectangle // with its padding
	Grid  image.Rectangle // its cells
	Cell  image.Point

	skipped int // rows of the session's screen above Grid
}

// Fit returns the box with as many cells as frame has room for, within the terminal's limits.
func Fit(style *kit.Style, frame image.Rectangle, cell image.Point) Box {
	room := style.Pad(frame, style.Padding.X, style.Padding.Y)
	cols := min(max(room.Dx()/cell.X, vt.MinCols), vt.MaxCols)
	rows := min(max(room.Dy()/cell.Y, 1), vt.MaxRows)
	room.Max = room.Min.Add(image.Pt(cols*cell.X, rows*cell.Y))
	return Box{Frame: frame, Grid: room, Cell: cell}
}

// Size returns the box's columns and rows.
func (b Box) Size() (cols, rows int) { return b.Grid.Dx() / b.Cell.X, b.Grid.Dy() / b.Cell.Y }

// Point returns the cell nearest to a pixel.
func (b Box) Point(at image.Point) view.Point {
	at = b.inside(at)
	return view.Point{Row: at.Y / b.Cell.Y, Col: at.X / b.Cell.X, Right: at.X%b.Cell.X*2 >= b.Cell.X}
}

// inside returns the nearest pixel of the grid, counted from the screen's corner.
func (b Box) inside(at image.Point) image.Point {
	at = at.Sub(b.Grid.Min)
	return image.Pt(min(max(at.X, 0), b.Grid.Dx()-1), min(max(at.Y, 0), b.Grid.Dy()-1)+b.skipped*b.Cell.Y)
}

// Rect returns the pixels of some cells.
func (b Box) Rect(s view.Span) image.Rectangle {
	s.Row -= b.skipped
	return image.Rect(s.From*b.Cell.X, s.Row*b.Cell.Y, s.To*b.Cell.X, (s.Row+1)*b.Cell.Y).Add(b.Grid.Min)
}

// A Pane is a session that is shown.
type Pane struct {
	ID wire.ID
	Box
	view.Screen

	owed     int         // frames for which the service has not been given credit yet
	reported input.Mouse // the last report, against which motion is measured
	bar      barDrag
	wheel    struct{ x, y float64 }
}

// Apply takes the next frame. One that is left from when the session was last shown is dropped.
func (p *Pane) Apply(f wire.Frame) error {
	if f.First {
		p.Screen, p.owed = view.Screen{}, 0
	} else if p.Blank() {
		return nil
	}
	p.owed++
	for _, img := range f.Images {
		p.AddImage(img.Key, img.Pixels)
	}
	if len(f.Data) == 0 { // from another machine, an image may follow its frame
		return nil
	}
	defer p.crop()
	return p.Screen.Apply(f.Data)
}

// Put moves the pane.
func (p *Pane) Put(b Box) {
	p.Box = b
	p.crop()
}

// crop chooses the rows to show of a screen that is taller than the box, as when another viewer
// has set its size: those that end with the last text, where a question is, and hold the cursor.
func (p *Pane) crop() {
	p.skipped = 0
	if p.Grid.Empty() {
		return
	}
	_, rows := p.Size()
	end := len(p.Lines)
	for end > rows && isBlank(p.Lines[end-1]) {
		end--
	}
	p.skipped = max(end-rows, 0)
	if p.Cursor.Visible && p.Cursor.Row < len(p.Lines) {
		p.skipped = min(max(p.skipped, p.Cursor.Row+1-rows), p.Cursor.Row)
	}
}

func isBlank(line grid.Line) bool {
	for r := line.Reader(); r.Next(); {
		if r.Rune != 0 && r.Rune != ' ' {
			return false
		}
	}
	return true
}

// Blank reports whether the first frame has yet to come.
func (p *Pane) Blank() bool { return p.Rows == 0 }

// CursorRect returns the cursor's cell.
func (p *Pane) CursorRect() image.Rectangle {
	return p.Rect(view.Span{Row: min(p.Cursor.Row, p.Rows-1), From: p.Cursor.Col, To: p.Cursor.Col + 1})
}

// MatchRect returns the box around the current search match, which is empty if none is in view.
func (p *Pane) MatchRect() (r image.Rectangle) {
	for _, s := range p.Search.Current {
		r = r.Union(p.Rect(s))
	}
	return r
}

// DrawOptions are what the window adds to a pane's picture.
type DrawOptions struct {
	HasKeyboard bool
	Dimmed      bool // another pane has the keyboard, or the picture is out of date
	Exited      bool
	OnScrollbar bool // the pointer is
	Link        []view.Span
	Preedit     scene.Preedit
}

// Draw adds the pane. After a resize it shows the old frame, clipped, until the new one comes.
func (p *Pane) Draw(c kit.Canvas, opts DrawOptions) {
	if p.Blank() {
		return
	}
	ground := p.Palette.Background
	if p.Reverse {
		ground = p.Palette.Foreground
	}
	if ground != c.Scene.Background {
		c.Fill(p.Frame, ground, 0)
	}
	g := &scene.Grid{
		Rect: p.Grid.Intersect(p.Frame), Lines: p.Lines[p.skipped:], Palette: &p.Palette, Reverse: p.Reverse,
		Cursor: p.cursor(opts, c.CursorShape), Preedit: opts.Preedit, MinContrast: c.MinimumContrast,
	}
	if p.Modes.AlternateScreen {
		g.Margin = p.Frame
	}
	if opts.Dimmed {
		g.Dim = 70
	}
	highlight := func(spans []view.Span, color grid.RGB) {
		for _, s := range spans {
			g.Highlights = append(g.Highlights, scene.Highlight{
				Span: p.sceneSpan(s), Background: scene.Solid(color), Foreground: scene.Solid(c.Palette.Foreground),
			})
		}
	}
	highlight(p.Search.Matches, c.Match)
	highlight(p.Search.Current, c.CurrentMatch)
	highlight(p.Selection, c.Selection)
	// The narrower goes in front, so that a match shows within a selection, and a selection within a match.
	slices.SortStableFunc(g.Highlights, func(a, b scene.Highlight) int { return (b.End - b.Start) - (a.End - a.Start) })
	for _, s := range opts.Link {
		g.Underlines = append(g.Underlines, p.sceneSpan(s))
	}
	above := image.Pt(0, p.skipped*p.Cell.Y)
	for _, s := range p.Sprites {
		if pixels := p.Image(s.Key); pixels != nil {
			g.Sprites = append(g.Sprites, scene.Sprite{Key: s.Key, Image: pixels, Src: s.Src, Dst: s.Dst.Sub(above), Clip: s.Clip.Sub(above), Z: s.Z})
		}
	}
	c.Scene.Add(g)
	if rule := p.Rect(view.Span{Row: p.Unread - 1, To: p.Cols}); p.Unread > 0 && rule.Overlaps(g.Rect) {
		rule = rule.Intersect(g.Rect)
		c.Box(kit.CutTop(&rule, c.Hairline()), scene.Translucent(c.Accent, 150), 0, 0)
	}
	p.drawScrollbar(c, opts.OnScrollbar)
}

func (p *Pane) sceneSpan(s view.Span) scene.Span {
	return scene.Span{Row: s.Row - p.skipped, Start: s.From, End: s.To}
}

func (p *Pane) cursor(opts DrawOptions, shape grid.CursorShape) scene.Cursor {
	if !p.Cursor.Default {
		shape = p.Cursor.Shape
	}
	c := scene.Cursor{Row: p.Cursor.Row - p.skipped, Col: p.Cursor.Col, Color: p.Palette.Cursor}
	switch {
	case !p.Cursor.Visible || opts.Exited:
	case !opts.HasKeyboard:
		c.Shape = scene.Hollow
	case shape == grid.BarCursor:
		c.Shape = scene.Bar
	case shape == grid.UnderlineCursor:
		c.Shape = scene.Underline
	default:
		c.Shape = scene.Block
	}
	return c
}
