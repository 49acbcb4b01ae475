package compose

import (
	"image"
	"slices"
)

// maxRegions bounds the passes over a scene; more regions are joined in one.
const maxRegions = 24

// damage is a set of regions to draw again.
type damage []image.Rectangle

// add joins r with every region where that costs no extra pixels.
func (d *damage) add(r image.Rectangle) {
	if r.Empty() {
		return
	}
	for i := 0; i < len(*d); i++ {
		other := (*d)[i]
		if union := r.Union(other); area(union) <= area(r)+area(other) {
			r, *d = union, slices.Delete(*d, i, i+1)
			i = -1
		}
	}
	if len(*d) == maxRegions {
		r, *d = r.Union(around(*d)), (*d)[:0]
	}
	*d = append(*d, r)
}

// around returns the smallest rectangle that holds all the regions.
func around(regions []image.Rectangle) (all image.Rectangle) {
	for _, r := range regions {
		all = all.Union(r)
	}
	return all
}

func area(r image.Rectangle) int { return r.Dx() * r.Dy() }
