// Package stage is the part of a window that shows sessions: the selected one,
// or all the panes of its split. It changes no layout itself: a gesture comes
// back as an edit, for the service to carry out.
package stage

import (
	"image"
	"math"
	"slices"
	"time"

	"boringterminal/internal/kit"
	"boringterminal/internal/layout"
	"boringterminal/internal/ui/pane"
	"boringterminal/internal/wire"
)

// The cells that a divider cannot be dragged over, so that every pane can be found again.
const (
	minCols = 8
	minRows = 2
)

// crampedCols is the width below which reflowing a session would only garble it.
const crampedCols = 5

// A Stage holds the panes, the dividers between them and the drag under way.
type Stage struct {
	pane.Set
	Area image.Rectangle
	// Cramped says that the area is too small for the split, and so shows only the selected pane.
	Cramped bool

	style    *kit.Style
	cell     image.Point
	layout   *layout.Layout
	selected wire.ID
	dividers []layout.Divider
	dragged  layout.Divider
}

// Arrange places the selected session's panes in an area.
func (s *Stage) Arrange(style *kit.Style, cell image.Point, area image.Rectangle, l *layout.Layout, selected wire.ID, now time.Time) {
	s.style = style
	s.cell = cell
	s.Area = area
	s.layout = l
	s.selected = selected
	places := l.Place(selected, s.space())
	s.dividers = l.Dividers(selected, s.space())
	s.Cramped = len(places) > 1 && slices.ContainsFunc(places, s.tooSmall)
	if s.Cramped {
		places, s.dividers = []layout.Pane{{ID: selected, Rect: area}}, nil
	}
	ids := make([]wire.ID, len(places))
	for i, place := range places {
		ids[i] = place.ID
	}
	s.Keep(ids, now)
	for i, place := range places {
		s.Panes[i].Put(pane.Fit(style, place.Rect, cell))
	}
}

func (s *Stage) tooSmall(place layout.Pane) bool {
	room := place.Rect.Size().Sub(s.style.Margins())
	return room.X < crampedCols*s.cell.X || room.Y < s.cell.Y
}

func (s *Stage) space() layout.Space {
	least := image.Pt(minCols*s.cell.X, minRows*s.cell.Y).Add(s.style.Margins())
	return layout.Space{Area: s.Area, Gap: s.style.Hairline(), Min: least}
}

func (s *Stage) sized(place layout.Pane) wire.Pane {
	cols, rows := pane.Fit(s.style, place.Rect, s.cell).Size()
	return wire.Pane{ID: place.ID, Cols: cols, Rows: rows}
}

// Size returns the whole area's columns and rows.
func (s *Stage) Size() (cols, rows int) { return pane.Fit(s.style, s.Area, s.cell).Size() }

// Describe returns what is shown, and the sizes that the panes of other splits would have here.
func (s *Stage) Describe(keyboard bool) wire.Show {
	show := wire.Show{Selected: s.selected, Keyboard: keyboard, CellWidth: s.cell.X, CellHeight: s.cell.Y}
	show.Cols, show.Rows = s.Size()
	for _, p := range s.Panes {
		show.Panes = append(show.Panes, s.sized(layout.Pane{ID: p.ID, Rect: p.Frame}))
	}
	for _, split := range s.layout.Splits {
		for _, place := range split.Root.Place(s.space()) {
			if s.Get(place.ID) == nil && !s.tooSmall(place) {
				show.Hidden = append(show.Hidden, s.sized(place))
			}
		}
	}
	return show
}

// SizeOfNew returns the size that a session placed so would have, or why it cannot go there.
func (s *Stage) SizeOfNew(p wire.Placement) (cols, rows int, err error) {
	const newID = math.MaxUint64
	after := s.layout.Clone()
	if err := after.Add(newID, p); err != nil {
		return 0, 0, err
	}
	place := s.placeIn(after, newID)
	if s.tooSmall(place) {
		place.Rect = s.Area
	}
	size := s.sized(place)
	return size.Cols, size.Rows, nil
}

// placeIn returns where a session would be under another layout, zoomed out.
func (s *Stage) placeIn(l *layout.Layout, id wire.ID) layout.Pane {
	if split := l.SplitOf(id); split != nil {
		for _, place := range split.Root.Place(s.space()) {
			if place.ID == id {
				return place
			}
		}
	}
	return layout.Pane{ID: id, Rect: s.Area}
}

// DrawDividers adds the lines between the panes.
func (s *Stage) DrawDividers(c kit.Canvas) {
	for _, d := range s.dividers {
		c.Fill(d.Rect, c.Border, 0)
	}
}
