package window

import (
	"image"
	"slices"

	"github.com/go-gl/glfw/v3.3/glfw"

	"boringterminal/internal/kit"
	"boringterminal/internal/ui"
	"boringterminal/internal/ui/saved"
)

// A placement is where a window is, in GLFW's units.
type placement struct {
	normal    image.Rectangle // when it was last neither maximised nor filling a screen
	maximized bool
	moved     bool // since follow
}

// follow asks the window system where a window now is.
func (p *placement) follow(w *glfw.Window) saved.Place {
	p.moved = false
	if w.GetAttrib(glfw.Iconified) == glfw.False {
		bounds := image.Rectangle{Max: image.Pt(w.GetSize())}
		if knowsPositions {
			bounds = bounds.Add(image.Pt(w.GetPos()))
		}
		p.maximized = w.GetAttrib(glfw.Maximized) == glfw.True
		if !p.maximized && !slices.ContainsFunc(glfw.GetMonitors(), func(m *glfw.Monitor) bool { return fills(bounds, m) }) {
			p.normal = bounds
		}
	}
	return saved.Place{X: p.normal.Min.X, Y: p.normal.Min.Y, Width: p.normal.Dx(), Height: p.normal.Dy(), Maximized: p.maximized}
}

func fills(bounds image.Rectangle, m *glfw.Monitor) bool {
	mode := m.GetVideoMode()
	return mode != nil && bounds.Size() == image.Pt(mode.Width, mode.Height)
}

// firstBounds returns where a window starts, and whether the position counts.
func firstBounds(g ui.Geometry) (bounds image.Rectangle, positioned bool) {
	var areas []image.Rectangle
	for _, m := range glfw.GetMonitors() { // the primary one first
		x, y, width, height := m.GetWorkarea()
		areas = append(areas, image.Rect(x, y, x+width, y+height))
	}
	size := image.Pt(g.Place.Width, g.Place.Height)
	if size.X <= 0 || size.Y <= 0 {
		size = toWindowUnits(g.Size)
	}
	bounds = image.Rectangle{Max: size}.Add(image.Pt(g.Place.X, g.Place.Y))
	bounds, found := onScreen(bounds, areas, g.Exact)
	return bounds, found && knowsPositions && g.Place != saved.Place{}
}

// onScreen moves bounds into the work area that holds most of them, and reports whether any holds some:
// a monitor may have gone. They are cut to that area, or to the first, unless their size must be exact.
func onScreen(bounds image.Rectangle, areas []image.Rectangle, exact bool) (_ image.Rectangle, found bool) {
	areas = slices.DeleteFunc(areas, image.Rectangle.Empty)
	if len(areas) == 0 {
		return bounds, false
	}
	held := func(area image.Rectangle) int { return area.Intersect(bounds).Dx() * area.Intersect(bounds).Dy() }
	best := slices.MaxFunc(areas, func(a, b image.Rectangle) int { return held(a) - held(b) })
	fitted := kit.Within(bounds, best)
	if exact {
		fitted.Max = fitted.Min.Add(bounds.Size())
	}
	return fitted, held(best) > 0
}
