package render

import (
	"image"
	"image/draw"

	"github.com/go-gl/gl/v4.1-core/gl"

	"boringterminal/internal/render/compose"
	"boringterminal/internal/render/scene"
)

// limit returns one of the driver's maximums.
func limit(name uint32) int {
	var value int32
	gl.GetIntegerv(name, &value)
	return int(value)
}

// newTexture creates and binds a texture whose contents are undefined.
func newTexture(size image.Point, filter int32) (texture uint32) {
	gl.GenTextures(1, &texture)
	gl.BindTexture(gl.TEXTURE_2D, texture)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, int32(size.X), int32(size.Y), 0, gl.RGBA, gl.UNSIGNED_BYTE, nil)
	return texture
}

// upload fills a part of the bound texture.
func upload(r image.Rectangle, rgba []byte) {
	gl.TexSubImage2D(gl.TEXTURE_2D, 0, int32(r.Min.X), int32(r.Min.Y), int32(r.Dx()), int32(r.Dy()),
		gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(&rgba[0]))
}

// images holds a texture for each sprite key on show.
type images map[uint64]uint32

func (m images) texture(s *scene.Sprite) uint32 {
	if texture, ok := m[s.Key]; ok {
		return texture
	}
	size := s.Image.Rect.Size()
	m[s.Key] = newTexture(size, gl.LINEAR)
	// Filtering needs premultiplied alpha. Converting in strips spares a second copy.
	const stripRows = 64
	strip := image.NewRGBA(image.Rect(0, 0, size.X, stripRows))
	for top := 0; top < size.Y; top += stripRows {
		draw.Draw(strip, strip.Rect, s.Image, s.Image.Rect.Min.Add(image.Pt(0, top)), draw.Src)
		upload(image.Rect(0, top, size.X, min(top+stripRows, size.Y)), strip.Pix)
	}
	return m[s.Key]
}

func (m images) keepOnly(sprites []*scene.Sprite) {
	if len(m) == 0 {
		return
	}
	shown := make(map[uint64]bool, len(m))
	for _, s := range sprites {
		shown[s.Key] = true
	}
	for key, texture := range m {
		if !shown[key] {
			gl.DeleteTextures(1, &texture)
			delete(m, key)
		}
	}
}

// spriteSource returns the part of a sprite's texture that a quad shows.
func spriteSource(q *compose.Quad) [4]float32 {
	w, h := float64(q.Sprite.Image.Rect.Dx()), float64(q.Sprite.Image.Rect.Dy())
	left, top := q.SpritePoint(float64(q.Rect.Min.X), float64(q.Rect.Min.Y))
	right, bottom := q.SpritePoint(float64(q.Rect.Max.X), float64(q.Rect.Max.Y))
	return [4]float32{float32(left / w), float32(top / h), float32(right / w), float32(bottom / h)}
}
