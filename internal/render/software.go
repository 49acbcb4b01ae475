package render

import (
	"image"
	"strings"

	"github.com/ebitengine/purego"
	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"boringterminal/internal/render/compose"
	"boringterminal/internal/render/raster"
	"boringterminal/internal/render/scene"
)

// maxCopies is how many regions are presented singly. Each costs a round trip
// to the X server, so more than this go as one.
const maxCopies = 4

// software paints on the CPU into the window's back buffer. It swaps only for
// a new size, so that buffer keeps the picture; GLX_MESA_copy_sub_buffer shows
// parts of it.
type software struct {
	window               *glfw.Window
	size                 image.Point
	swapped              bool // and not cleared since; GLFW swaps a new window
	painter              raster.Painter
	texture, framebuffer uint32 // through which a band reaches the back buffer

	copySubBuffer, display, drawable uintptr
}

// newSoftware returns nil unless the context is Mesa on the CPU, under X11.
func newSoftware(window *glfw.Window) *software {
	name := gl.GoStr(gl.GetString(gl.RENDERER))
	if !strings.HasPrefix(name, "llvmpipe") && !strings.HasPrefix(name, "softpipe") ||
		!glfw.ExtensionSupported("GLX_MESA_copy_sub_buffer") {
		return nil
	}
	s := &software{window: window, swapped: true, copySubBuffer: uintptr(glfw.GetProcAddress("glXCopySubBufferMESA"))}
	s.display, _, _ = purego.SyscallN(uintptr(glfw.GetProcAddress("glXGetCurrentDisplay")))
	s.drawable, _, _ = purego.SyscallN(uintptr(glfw.GetProcAddress("glXGetCurrentDrawable")))
	gl.GenTextures(1, &s.texture)
	gl.BindTexture(gl.TEXTURE_2D, s.texture)
	gl.GenFramebuffers(1, &s.framebuffer)
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, s.framebuffer)
	return s
}

func (s *software) resize(size image.Point) (canvas image.Rectangle) {
	s.size = size
	canvas = image.Rect(0, 0, min(size.X, limit(gl.MAX_TEXTURE_SIZE)), size.Y)
	if !s.swapped && !s.fits() {
		s.swap()
	}
	if s.swapped {
		gl.Clear(gl.COLOR_BUFFER_BIT)
		s.swapped = false
	}
	// An unsized format lets Mesa store the texture as the window is stored.
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA, int32(canvas.Dx()), raster.BandRows, 0, gl.BGRA, gl.UNSIGNED_INT_8_8_8_8_REV, nil)
	gl.FramebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, s.texture, 0)
	return canvas
}

// begin has nothing to do: resize clears the back buffer, and it is kept.
func (s *software) begin(scene.Color) {}

// swap shows the whole back buffer, and makes Mesa replace it with one of the
// window's present size during the next call that uses it. That call must be a
// clear: a read is clipped to the old buffer and then runs off the new one.
func (s *software) swap() {
	s.window.SwapBuffers()
	s.swapped = true
}

// fits reports whether the back buffer is the size that we paint for. OpenGL has
// no such query, but Mesa reads only pixels that exist: so of the four around the
// far corner, just the first must come back.
func (s *software) fits() bool {
	const unread = 0x01020304
	probe := [4]uint32{unread, unread, unread, unread}
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, 0)
	gl.ReadPixels(int32(s.size.X-1), int32(s.size.Y-1), 2, 2, gl.BGRA, gl.UNSIGNED_INT_8_8_8_8_REV, gl.Ptr(&probe[0]))
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, s.framebuffer)
	return probe[0] != unread && probe[1] == unread && probe[2] == unread
}

func (s *software) paint(region image.Rectangle, quads []compose.Quad) {
	for band := range s.painter.Bands(region, quads) {
		w, h := int32(band.Rect.Dx()), int32(band.Rect.Dy())
		x, y := int32(band.Rect.Min.X), int32(s.size.Y-band.Rect.Min.Y)
		gl.TexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, w, h, gl.BGRA, gl.UNSIGNED_INT_8_8_8_8_REV, gl.Ptr(&band.Pix[0]))
		// Upside down to OpenGL is row for row in memory. With equal formats too,
		// Mesa copies the bytes; any other blit would compile a shader.
		gl.BlitFramebuffer(0, 0, w, h, x, y, x+w, y-h, gl.COLOR_BUFFER_BIT, gl.NEAREST)
	}
}

func (s *software) present(regions []image.Rectangle) (kept bool) {
	// The window can be resized at any moment, and copying from outside the back
	// buffer is a fatal X error. A swap is always safe.
	if !s.fits() {
		s.swap()
		return false
	}
	if len(regions) > maxCopies {
		regions = []image.Rectangle{compose.Union(regions)}
	}
	for _, r := range regions {
		_, _, _ = purego.SyscallN(s.copySubBuffer, s.display, s.drawable,
			uintptr(r.Min.X), uintptr(s.size.Y-r.Max.Y), uintptr(r.Dx()), uintptr(r.Dy()))
	}
	return true
}

// keepOnly has nothing to release: sprites are read from their images.
func (s *software) keepOnly([]*scene.Sprite) {}

func (s *software) close() {
	gl.DeleteFramebuffers(1, &s.framebuffer)
	gl.DeleteTextures(1, &s.texture)
}
