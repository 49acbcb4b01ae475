package raster

import (
	"image"
	"math"

	"boringterminal/internal/render/compose"
)

// A tap is the two neighbours along one axis that a sample falls between.
type tap struct {
	near, far int
	weight    uint64 // of far, out of 256
}

// tapAt clamps to the image's edge, as the GPU's textures do.
func tapAt(position float64, extent int) tap {
	at := int(math.Round((min(max(position, 0.5), float64(extent)-0.5) - 0.5) * 256))
	return tap{at >> 8, min(at>>8+1, extent-1), uint64(at & 0xff)}
}

func (t tap) between(near, far lanes) lanes {
	return (near*(256-t.weight) + far*t.weight + laneHalf) >> 8 & laneMask
}

// sprite scales an image with bilinear filtering.
func (b *Band) sprite(rect image.Rectangle, q *compose.Quad) {
	picture := q.Sprite.Image
	columns := make([]tap, rect.Dx())
	for i := range columns {
		u, _ := q.SpritePoint(float64(rect.Min.X+i)+0.5, 0)
		columns[i] = tapAt(u, picture.Rect.Dx())
	}
	for y := rect.Min.Y; y < rect.Max.Y; y++ {
		_, v := q.SpritePoint(0, float64(y)+0.5)
		rows := tapAt(v, picture.Rect.Dy())
		upper, lower := picture.Pix[rows.near*picture.Stride:], picture.Pix[rows.far*picture.Stride:]
		row := b.row(rect, y)
		for i, column := range columns {
			color := sample(upper, column)
			if rows.weight != 0 {
				color = rows.between(color, sample(lower, column))
			}
			row[i] = over(row[i], color)
		}
	}
}

func sample(row []byte, t tap) lanes {
	near := premultiplied(row[4*t.near:])
	if t.weight == 0 {
		return near
	}
	return t.between(near, premultiplied(row[4*t.far:]))
}

func premultiplied(p []byte) lanes {
	if p[3] == 0xff {
		return load(p)
	}
	return scale(load(p)|0xff<<48, uint64(p[3]))
}
