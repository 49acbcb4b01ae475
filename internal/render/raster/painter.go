package raster

import (
	"image"
	"iter"

	"boringterminal/internal/render/compose"
)

// BandRows is the height of the strips in which a region is painted: small
// enough to stay in the CPU's cache, and to need no second copy of the window.
const BandRows = 32

// A Painter paints regions a band at a time. The zero value is ready.
type Painter struct {
	band    Band
	reaches [][]int32 // for each band, the indices of the quads that reach into it
}

// Bands yields the region's painted bands from the top, each valid until the next.
// The first quad must be opaque and cover the region.
func (p *Painter) Bands(region image.Rectangle, quads []compose.Quad) iter.Seq[*Band] {
	return func(yield func(*Band) bool) {
		for i, indices := range p.sort(region, quads) {
			top := region.Min.Y + i*BandRows
			p.band.moveTo(image.Rect(region.Min.X, top, region.Max.X, min(top+BandRows, region.Max.Y)))
			for _, index := range indices {
				p.band.draw(&quads[index])
			}
			if !yield(&p.band) {
				return
			}
		}
	}
}

// sort spares each band a look at every quad, which would grow with the square of the window's height.
func (p *Painter) sort(region image.Rectangle, quads []compose.Quad) [][]int32 {
	count := (region.Dy() + BandRows - 1) / BandRows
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
		for i := top / BandRows; top < bottom && i*BandRows < bottom; i++ {
			reaches[i] = append(reaches[i], int32(index))
		}
	}
	return reaches
}
