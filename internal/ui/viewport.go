package ui

import (
	"image"

	"boringterminal/internal/kit"
	"boringterminal/internal/sidebar"
	"boringterminal/internal/ui/saved"
)

// Sizes in points.
const (
	// minArea is the terminal's width, about 38 columns, below which the sidebar gives way.
	minArea = 320
	// minWidth and minHeight leave room for a dialog and its buttons.
	minWidth  = 260
	minHeight = 150
)

// The terminal area of a first window.
const (
	defaultCols = 100
	defaultRows = 30
)

// A viewport is a window's measurements: its size, scale and zoom, and the cell and the sidebar that follow from them.
type viewport struct {
	settings *settings
	surface  Surface

	chosen saved.Window // the sidebar, the zoom and the place, as the user has them
	size   image.Point  // of the framebuffer
	style  kit.Style
	cell   image.Point
}

func (v *viewport) geometry() Geometry {
	cols, rows := v.chosen.Cols, v.chosen.Rows
	if cols <= 0 || rows <= 0 {
		cols, rows = defaultCols, defaultRows
	}
	size := v.sizeFor(cols, rows)
	least := image.Pt(min(v.style.Px(minWidth), size.X), min(v.style.Px(minHeight), size.Y))
	return Geometry{Place: v.chosen.Place, Size: size, Min: least, Exact: v.chosen.Exact}
}

// sizeFor returns the framebuffer size whose terminal area has exactly these cells.
func (v *viewport) sizeFor(cols, rows int) image.Point {
	area := image.Pt(cols*v.cell.X, rows*v.cell.Y).Add(v.style.Margins())
	if !v.chosen.Hidden && area.X >= v.style.Px(minArea) {
		area.X += v.style.Px(sidebar.Width(v.chosen.Width))
	}
	return area
}

// sidebarWidth is in pixels. In a narrow window the sidebar shrinks, and then goes.
func (v *viewport) sidebarWidth() int {
	spare := v.size.X - v.style.Px(minArea)
	if v.chosen.Hidden || spare < v.style.Px(sidebar.MinWidth) {
		return 0
	}
	return min(v.style.Px(sidebar.Width(v.chosen.Width)), spare)
}

// toggleSidebar reports false if the sidebar is wanted and has no room.
func (v *viewport) toggleSidebar() bool {
	wasShown := v.sidebarWidth() > 0
	v.chosen.Hidden = wasShown
	return wasShown || v.sidebarWidth() > 0
}

// restyle takes up the settings, the zoom and the scale.
func (v *viewport) restyle() {
	s := v.settings
	v.style.Theme, v.style.Keys = s.theme, s.keys
	v.style.Padding, v.style.CursorShape = image.Point(s.Padding), s.CursorShape
	v.cell, v.style.Measurer = v.surface.Typeset(s.fontSize(v.chosen.Zoom), v.style.Scale)
}

// zoom stops counting at the limits, so that one step back always shows.
func (v *viewport) zoom(to int) {
	if s := v.settings; to == 0 || s.fontSize(to) != s.fontSize(v.chosen.Zoom) {
		v.chosen.Zoom = to
		v.restyle()
	}
}
