package render

import (
	"image"
	"math"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"boringterminal/internal/render/compose"
	"boringterminal/internal/render/scene"
)

// An instance is a quad as the vertex shader takes it.
type instance struct {
	rect   [4]int16   // left, top, right and bottom, in pixels
	source [4]float32 // the same in the texture, from 0 to 1
	color  [4]uint8
}

// gpu paints with the shader. A frame without images is one draw call.
type gpu struct {
	window               *glfw.Window
	size                 image.Point // of the picture, which is at the window's top left
	bottom               int32       // rows of the window under the picture
	maxSide              int
	program              uint32
	sizeUniform          int32
	vertices, buffer     uint32
	framebuffer, picture uint32 // both 0 when drawing straight into the window
	atlas                *atlas
	images               images

	instances []instance // not yet drawn
	texture   uint32     // that they read
}

// newGPU with direct set keeps no picture, so every frame must be painted whole.
func newGPU(window *glfw.Window, direct bool) (*gpu, error) {
	program, err := linkProgram()
	if err != nil {
		return nil, err
	}
	glfw.SwapInterval(0)
	g := &gpu{window: window, program: program, atlas: newAtlas(atlasSide), images: images{}}
	// A viewport can always be as large as a renderbuffer. An instance has its own limit.
	g.maxSide = min(limit(gl.MAX_RENDERBUFFER_SIZE), math.MaxInt16)
	gl.UseProgram(program)
	g.sizeUniform = gl.GetUniformLocation(program, gl.Str("size\x00"))

	gl.GenVertexArrays(1, &g.vertices)
	gl.BindVertexArray(g.vertices)
	gl.GenBuffers(1, &g.buffer)
	gl.BindBuffer(gl.ARRAY_BUFFER, g.buffer)
	attribute := func(location, kind uint32, normalized bool, offset uintptr) {
		gl.EnableVertexAttribArray(location)
		gl.VertexAttribPointerWithOffset(location, 4, kind, normalized, int32(unsafe.Sizeof(instance{})), offset)
		gl.VertexAttribDivisor(location, 1)
	}
	attribute(0, gl.SHORT, false, unsafe.Offsetof(instance{}.rect))
	attribute(1, gl.FLOAT, false, unsafe.Offsetof(instance{}.source))
	attribute(2, gl.UNSIGNED_BYTE, true, unsafe.Offsetof(instance{}.color))

	gl.Enable(gl.BLEND)
	gl.BlendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
	gl.Disable(gl.DITHER) // on at first; it lets a driver vary a flat colour from pixel to pixel
	if !direct {
		gl.GenFramebuffers(1, &g.framebuffer)
		gl.GenRenderbuffers(1, &g.picture)
	}
	return g, nil
}

func (g *gpu) resize(size image.Point) (canvas image.Rectangle) {
	g.size = image.Pt(min(size.X, g.maxSide), min(size.Y, g.maxSide))
	g.bottom = int32(size.Y - g.size.Y)
	w, h := int32(g.size.X), int32(g.size.Y)
	if g.framebuffer == 0 {
		gl.Viewport(0, g.bottom, w, h)
	} else {
		gl.BindRenderbuffer(gl.RENDERBUFFER, g.picture)
		gl.RenderbufferStorage(gl.RENDERBUFFER, gl.RGBA8, w, h)
		gl.BindFramebuffer(gl.FRAMEBUFFER, g.framebuffer)
		gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, g.picture)
		gl.Viewport(0, 0, w, h)
	}
	gl.Uniform2f(g.sizeUniform, float32(w), float32(h))
	return image.Rectangle{Max: g.size}
}

// begin clears the back buffer, which is undefined after a swap. The picture
// does not cover it if the window has grown since the scene was made.
func (g *gpu) begin(background scene.Color) {
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, 0)
	gl.ClearColor(float32(background.R)/0xff, float32(background.G)/0xff, float32(background.B)/0xff, 1)
	gl.Clear(gl.COLOR_BUFFER_BIT)
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, g.framebuffer)
}

func (g *gpu) paint(_ image.Rectangle, quads []compose.Quad) {
	for i := range quads {
		q := &quads[i]
		texture, color := g.atlas.texture, q.Color
		var source [4]float32
		switch {
		case q.Sprite != nil:
			texture, source, color = g.images.texture(q.Sprite), spriteSource(q), white
		case q.Glyph != nil:
			at, ok := g.atlas.find(q.Glyph)
			if !ok { // what waits to be drawn still needs the atlas as it is
				g.flush()
				g.atlas.clear()
				if at, ok = g.atlas.find(q.Glyph); !ok {
					continue
				}
			}
			at = at.Add(q.GlyphOffset())
			source = g.atlas.source(image.Rectangle{Min: at, Max: at.Add(q.Rect.Size())})
			if q.Glyph.Color {
				color.R, color.G, color.B = 0xff, 0xff, 0xff
			}
		default:
			source = g.atlas.solid()
		}
		if texture != g.texture {
			g.flush()
			g.texture = texture
		}
		g.instances = append(g.instances, instance{
			rect:   [4]int16{int16(q.Rect.Min.X), int16(q.Rect.Min.Y), int16(q.Rect.Max.X), int16(q.Rect.Max.Y)},
			source: source,
			color:  [4]uint8{color.R, color.G, color.B, color.A},
		})
	}
}

var white = scene.Color{R: 0xff, G: 0xff, B: 0xff, A: 0xff}

func (g *gpu) flush() {
	if len(g.instances) == 0 {
		return
	}
	gl.BindTexture(gl.TEXTURE_2D, g.texture)
	gl.BufferData(gl.ARRAY_BUFFER, len(g.instances)*int(unsafe.Sizeof(instance{})), unsafe.Pointer(&g.instances[0]), gl.STREAM_DRAW)
	gl.DrawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, int32(len(g.instances)))
	g.instances = g.instances[:0]
}

func (g *gpu) present() {
	g.flush()
	if g.framebuffer != 0 {
		w, h := int32(g.size.X), int32(g.size.Y)
		gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, 0)
		gl.BlitFramebuffer(0, 0, w, h, 0, g.bottom, w, g.bottom+h, gl.COLOR_BUFFER_BIT, gl.NEAREST)
	}
	g.window.SwapBuffers()
}

func (g *gpu) keepOnly(sprites []*scene.Sprite) { g.images.keepOnly(sprites) }

func (g *gpu) close() {
	g.images.keepOnly(nil)
	gl.DeleteTextures(1, &g.atlas.texture)
	gl.DeleteFramebuffers(1, &g.framebuffer)
	gl.DeleteRenderbuffers(1, &g.picture)
	gl.DeleteBuffers(1, &g.buffer)
	gl.DeleteVertexArrays(1, &g.vertices)
	gl.DeleteProgram(g.program)
}
