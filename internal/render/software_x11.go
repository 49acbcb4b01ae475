//go:build linux && !wayland

package render

import (
	"image"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"

	"boringterminal/internal/render/compose"
	"boringterminal/internal/render/raster"
	"boringterminal/internal/render/scene"
	"boringterminal/internal/render/xcanvas"
)

// software paints on the CPU, and hands the X server the rectangles that changed.
type software struct {
	painter raster.Painter
	canvas  *xcanvas.Canvas
}

func xDisplay() xcanvas.Display { return unsafe.Pointer(glfw.GetX11Display()) }

func softwareSuits() bool { return xcanvas.Suits(xDisplay()) }

func displayHasGPU() bool { return xcanvas.HasGPU(xDisplay()) }

// newSoftware returns nil if the window cannot take its pixels.
func newSoftware(window *glfw.Window) painter {
	canvas := xcanvas.New(xDisplay(), uintptr(window.GetX11Window()))
	if canvas == nil {
		return nil
	}
	return &software{canvas: canvas}
}

func (s *software) resize(size image.Point) (canvas image.Rectangle) {
	s.canvas.Resize(size.X*size.Y + raster.Spare)
	return image.Rectangle{Max: size}
}

// begin has nothing to do, since the whole window can be painted.
func (s *software) begin(scene.Color) {}

func (s *software) paint(region image.Rectangle, quads []compose.Quad) {
	s.painter.Paint(s.canvas.Add(region, raster.Spare), region, quads)
}

func (s *software) present() { s.canvas.Show() }

// keepOnly has nothing to release: sprites are read from their images.
func (s *software) keepOnly([]*scene.Sprite) {}

func (s *software) close() { s.canvas.Close() }
