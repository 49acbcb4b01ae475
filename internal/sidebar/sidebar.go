// Package sidebar lays out, draws and hit-tests the list of sessions. It
// changes nothing itself: a gesture comes back as an Intent.
package sidebar

import (
	"cmp"
	"image"
	"slices"

	"boringterminal/internal/kit"
	"boringterminal/internal/layout"
	"boringterminal/internal/wire"
)

// Sizes in points.
const (
	margin        = 8
	sessionHeight = 44
	headerHeight  = 28
	footerHeight  = 44
	rowGap        = 2
	gutter        = 24 // holds the dot, and is there without one so that titles never shift
	textMargin    = 10 // on the right of a row's text
	indent        = 10
	grip          = 3 // either side of the edge that drags the width
)

// The sidebar's width in points.
const (
	DefaultWidth = 220
	MinWidth     = 140
	MaxWidth     = 480
)

// Width returns a width that the user chose, within its limits, or the default for zero.
func Width(chosen int) int { return min(max(cmp.Or(chosen, DefaultWidth), MinWidth), MaxWidth) }

// A Row is a session or a group's header.
type Row struct {
	// Session is nil for a header.
	Session *wire.Session
	Group   string
	// Host is set if the row is listed under the row of the machine that it runs on.
	Host string
	// Mark is the session's, or the most pressing in a collapsed group.
	Mark kit.Mark
	// Number is the digit that jumps here, or 0.
	Number int
	// Selected is also true of a collapsed group that holds the selected session.
	Selected  bool
	Collapsed bool
	Members   int

	first wire.ID // the session, or a group's first
	// above counts the rows of its split that come before it, and last says that none comes after.
	above       int
	last        bool
	top, bottom int // in the scrolled content
}

func (r *Row) indented() bool { return r.Session != nil && (r.Group != "" || r.Host != "") }

// Rows lists what the sidebar shows, from the top.
func Rows(l *layout.Layout, sessions map[wire.ID]*wire.Session, selected wire.ID) []Row {
	var rows []Row
	header, number := -1, 0
	for _, id := range l.Order() {
		row := Row{Session: sessions[id], Mark: kit.MarkOf(sessions[id]), Selected: id == selected, first: id}
		if g := l.GroupOf(id); g != nil {
			if header < 0 || rows[header].Group != g.Name {
				header = len(rows)
				rows = append(rows, Row{Group: g.Name, Collapsed: g.Collapsed, Members: len(g.Members), first: id})
			}
			if h := &rows[header]; g.Collapsed {
				h.Mark, h.Selected = max(h.Mark, row.Mark), h.Selected || row.Selected
				continue
			}
			row.Group = g.Name
		}
		if n, host := len(rows), row.Session.Host; n > 0 && host != "" && row.Group == "" {
			if above := &rows[n-1]; above.Host == host || above.Session != nil && above.Session.Link.Name == host {
				row.Host = host
			}
		}
		members := l.Members(id)
		row.above = slices.Index(members, id)
		row.last = row.above == len(members)-1
		number++
		if number <= 9 {
			row.Number = number
		}
		rows = append(rows, row)
	}
	return rows
}

// A Sidebar holds the rows' places, the scroll position and the gesture under way.
type Sidebar struct {
	Names *kit.Names
	// ShowWorking gives working rows a mark.
	ShowWorking bool
	// Numbers shows each row's digit.
	Numbers bool

	style     *kit.Style
	bounds    image.Rectangle
	footer    image.Rectangle
	rows      []Row
	scroll    kit.Scroll
	revealing bool
	pointer   image.Point
	gesture   gesture
	details   details
}

// Arrange places rows within bounds, which are empty while the sidebar is hidden.
func (s *Sidebar) Arrange(style *kit.Style, bounds image.Rectangle, rows []Row) {
	s.style, s.bounds, s.rows = style, bounds, rows
	y := style.Px(margin)
	for i := range rows {
		height := sessionHeight
		if rows[i].Session == nil {
			height = headerHeight
		}
		rows[i].top, rows[i].bottom = y, y+style.Px(height)
		y = rows[i].bottom + style.Px(rowGap)
	}
	s.footer = kit.CutBottom(&bounds, style.Px(footerHeight))
	s.scroll.Fit(bounds, y+style.Px(margin-rowGap))
	if i := slices.IndexFunc(rows, func(r Row) bool { return r.Selected }); i >= 0 && s.revealing {
		s.scroll.Reveal(rows[i].top-style.Px(margin), rows[i].bottom+style.Px(margin))
	}
}

// Reveal has the selected row scrolled into view by the next Arrange, and kept there until the user scrolls.
// So it stays in view when the service has moved it, or opened its group.
func (s *Sidebar) Reveal() { s.revealing = true }

// Hover tells the sidebar where the pointer is, or kit.Nowhere.
func (s *Sidebar) Hover(at image.Point) { s.pointer = at }

// Holds reports whether at is on the sidebar or the grip at its edge.
func (s *Sidebar) Holds(at image.Point) bool { return at.In(s.bounds) || s.onGrip(at) }

// Shape returns the pointer's shape at a point that the sidebar holds.
func (s *Sidebar) Shape(at image.Point) kit.Shape {
	if s.gesture.kind == resizing || s.gesture.kind == resting && s.onGrip(at) {
		return kit.ResizeSideways
	}
	return kit.Arrow
}

func (s *Sidebar) onGrip(at image.Point) bool {
	edge, reach := s.bounds.Max.X, s.style.Px(grip)
	return !s.bounds.Empty() && at.In(image.Rect(edge-reach, s.bounds.Min.Y, edge+reach, s.bounds.Max.Y))
}

func (s *Sidebar) rect(r *Row) image.Rectangle {
	rect := s.style.Pad(s.scroll.Place(r.top, r.bottom), margin, 0)
	if r.indented() {
		kit.CutLeft(&rect, s.style.Px(indent))
	}
	return rect
}

func (s *Sidebar) closeRect(r *Row) image.Rectangle {
	rect, side := s.rect(r), s.style.Px(20)
	return kit.Centered(kit.CutRight(&rect, s.style.Px(30)), image.Pt(side, side))
}

func (s *Sidebar) newRect() image.Rectangle { return s.style.Pad(s.footer, margin, margin) }

// rowAt gives the margins beside a row, and the gap below it, to that row.
func (s *Sidebar) rowAt(at image.Point) *Row {
	if !at.In(s.scroll.View) || s.onGrip(at) {
		return nil
	}
	for i := range s.rows {
		if r := &s.rows[i]; at.In(s.scroll.Place(r.top, r.bottom+s.style.Px(rowGap))) {
			return r
		}
	}
	return nil
}
