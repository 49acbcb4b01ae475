package raster

import (
	"image"

	"boringterminal/internal/render/compose"
)

// bandRows is the height of the strips in which a region is painted: small enough to stay in the CPU's cache.
const bandRows = 32

// Spare is how many pixels past its end a picture must have room for. A kernel writes them back unchanged.
const Spare = vector

// A Painter paints regions a band at a time. The zero value is ready.
type Painter struct {
	band    Band
	reaches [][]int32 // for each band, the indices of the quads that reach into it
}

// Paint fills pix with the region's rows. The first quad must be opaque and cover the region.
func (p *Painter) Paint(pix []uint32, region image.Rectangle, quads []compose.Quad) {
	_ = pix[region.Dx()*region.Dy()+Spare-1]
	for i, indices := range p.sort(region, quads) {
		top := region.Min.Y + i*bandRows
		p.band.Rect = image.Rect(region.Min.X, top, region.Max.X, min(top+bandRows, region.Max.Y))
		p.band.Pix = pix[i*bandRows*region.Dx():]
		for _, index := range indices {
			p.band.draw(&quads[index])
		}
	}
	p.band.Pix = nil
}

// sort spares each band a look at every quad, which would grow with the square of the window's height.
func (p *Painter) sort(region image.Rectangle, quads []compose.Quad) [][]int32 {
	count := (region.Dy() + bandRows - 1) / bandRows
	for len(p.reaches) < count {
		p.reaches = append(p.reaches, nil)
	}
	reaches := p.reaches[:count]
	for i := range reaches {
		reaches[i] = reaches[i][:0]
	}
	for index := range quads {
		rect := &quads[index].Rect
		top, bottom := max(rect.Min.Y-region.Min.Y, 0), min(rect.Max.Y, region.Max.Y)-region.Min.Y
		for i := top / bandRows; top < bottom && i*bandRows < bottom; i++ {
			reaches[i] = append(reaches[i], int32(index))
		}
	}
	return reaches
}
