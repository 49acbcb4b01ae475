// Package render draws scenes in a GLFW window.
//
// Package compose says which regions changed and what quads cover them. Only
// those regions are drawn, by one of two painters that give the same pixels:
//
//   - On a GPU, with OpenGL 4.1, one shader draws the quads as instances, from a glyph atlas,
//     into a framebuffer that keeps the picture. That is copied to the window
//     and swapped, since nothing portable says what a back buffer holds.
//   - On an X11 display with no GPU, OpenGL would be Mesa running on the CPU, which is the slow way
//     round: it loads a compiler, and then each frame takes several times as long. There the quads
//     are blended by package raster, and package xcanvas carries the changed rectangles to the window.
//
// Setting BORINGTERMINAL_RENDERER=gpu uses the first painter everywhere.
//
// Everything here must be called on the thread that owns the window.
package render

import (
	"fmt"
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"boringterminal/internal/font"
	"boringterminal/internal/render/compose"
	"boringterminal/internal/render/scene"
)

// A Typesetter is the faces of a window at one font size and display scale.
// It measures cells and labels, and needs no window.
type Typesetter = compose.Typesetter

// NewTypesetter takes the terminal's font size in points, and the pixels to a point.
func NewTypesetter(fonts *font.Library, points, scale float64) *Typesetter {
	return compose.NewTypesetter(fonts, points, scale)
}

// A painter keeps a window's picture between frames.
type painter interface {
	// resize loses the picture, and returns the part of the window that can be painted.
	resize(size image.Point) (canvas image.Rectangle)
	// begin starts a frame. The background is for any part of the window outside the canvas.
	begin(background scene.Color)
	paint(region image.Rectangle, quads []compose.Quad)
	// present shows what has been painted.
	present()
	// keepOnly releases what it holds for any other image.
	keepOnly(sprites []*scene.Sprite)
	close()
}

// A Renderer draws in one window, and presents what it draws. Several can share a thread and a font.Library.
type Renderer struct {
	name     string
	context  *glfw.Window // nil unless the painter uses OpenGL
	composer compose.Composer
	painter  painter
	size     image.Point
	canvas   image.Rectangle
	volatile bool // the painter keeps no picture
}

// New prepares to draw in a window that was created for one of [APIs].
func New(window *glfw.Window) (*Renderer, error) {
	if window.GetAttrib(glfw.ClientAPI) == glfw.NoAPI {
		return &Renderer{name: softwareName, painter: newSoftware(window)}, nil
	}
	window.MakeContextCurrent()
	if err := gl.InitWithProcAddrFunc(glfw.GetProcAddress); err != nil {
		return nil, fmt.Errorf("OpenGL 4.1 is incomplete: it lacks %w", err)
	}
	if runsOnCPU(glString(gl.RENDERER)) && !shadersForced() {
		if p := newSoftware(window); p != nil {
			return &Renderer{name: softwareName, painter: p}, nil
		}
	}
	// By this extension NVIDIA's Linux driver warns that framebuffers may not outlast a
	// suspend or a change of mode. Being told when takes a context that GLFW cannot ask for.
	return newOnGPU(window, glfw.ExtensionSupported("GL_NV_robustness_video_memory_purge"))
}

const softwareName = "the CPU, since the display has no GPU with OpenGL 4.1"

func newOnGPU(window *glfw.Window, volatile bool) (*Renderer, error) {
	p, err := newGPU(window, volatile)
	if err != nil {
		return nil, err
	}
	name := glString(gl.RENDERER) + ", OpenGL " + glString(gl.VERSION)
	return &Renderer{name: name, context: window, painter: p, volatile: volatile}, nil
}

func glString(name uint32) string { return gl.GoStr(gl.GetString(name)) }

// Name says what draws.
func (r *Renderer) Name() string { return r.name }

// Draw shows a scene. If it looks the same as the last, Draw does nothing and
// returns false. It never waits for the display's refresh.
func (r *Renderer) Draw(s *scene.Scene, t *Typesetter) (changed bool) {
	regions := r.composer.Update(s, t)
	if len(regions) == 0 {
		return false
	}
	r.makeCurrent()
	r.painter.keepOnly(r.composer.Sprites())
	if r.volatile {
		regions = []image.Rectangle{{Max: s.Size}}
	}
	if s.Size != r.size {
		r.size, r.canvas = s.Size, r.painter.resize(s.Size)
	}
	r.painter.begin(scene.Solid(s.Background))
	for _, region := range regions {
		if region = region.Intersect(r.canvas); !region.Empty() {
			r.painter.paint(region, r.composer.Quads(region))
		}
	}
	r.painter.present()
	return true
}

// Invalidate makes the next Draw show everything, for a window that was exposed.
func (r *Renderer) Invalidate() {
	r.composer.Invalidate()
	r.size = image.Point{}
}

// Close frees what the renderer holds. The window must still exist.
func (r *Renderer) Close() {
	r.makeCurrent()
	r.painter.close()
}

// makeCurrent asks first, because switching contexts costs a flush and a round trip to the display.
func (r *Renderer) makeCurrent() {
	if r.context != nil && glfw.GetCurrentContext() != r.context {
		r.context.MakeContextCurrent()
	}
}
