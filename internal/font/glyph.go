package font

import (
	"image"
	"math"
)

// A Glyph is a bitmap, which never changes once it has been returned.
type Glyph struct {
	// Rect is measured from the top left of the glyph's first cell. It may reach
	// outside the cell, and is empty if there is nothing to draw.
	Rect image.Rectangle
	// Pix holds the rows from the top: a byte of coverage for each pixel or, if
	// Color is set, four bytes of premultiplied RGBA.
	Pix   []byte
	Color bool
}

// blank is the glyph of a space.
var blank = &Glyph{}

// FromMask returns a glyph that shares the pixels of a whole image.
func FromMask(mask *image.Alpha) *Glyph { return &Glyph{Rect: mask.Rect, Pix: mask.Pix} }

// A Style selects one of the ways to draw a cluster.
type Style uint8

// Bold and Italic are the low bits, so that they index a family.
const (
	Bold Style = 1 << iota
	Italic
	OnDark // the text is lighter than its background
	Wide   // the cluster has two cells
	Roomy  // a blank cell follows, which an icon may spread into

	confined // a symbol with a neighbour, which it must not overlap
)

// Blending sRGB values as if they were linear makes edge pixels too dark, which
// thins light text and thickens dark text. Bending the coverage instead of
// blending in linear light gives both the same weight at no cost per frame.
var (
	coverageOnDark  = coverageCurve(1.45)
	coverageOnLight = coverageCurve(1.08)
)

func coverageCurve(gamma float64) *[256]byte {
	var curve [256]byte
	for i := range curve {
		curve[i] = byte(math.Round(255 * math.Pow(float64(i)/255, 1/gamma)))
	}
	return &curve
}

// inked rasterises text whose path is in the cell's coordinates.
func inked(p path, style Style) *Glyph {
	rect := p.bounds().pixels()
	if rect.Empty() || rect.Dx() > maxGlyphSide || rect.Dy() > maxGlyphSide {
		return blank
	}
	curve := coverageOnLight
	if style&OnDark != 0 {
		curve = coverageOnDark
	}
	mask := p.fill(rect)
	for i, coverage := range mask.Pix {
		mask.Pix[i] = curve[coverage]
	}
	return FromMask(mask)
}
