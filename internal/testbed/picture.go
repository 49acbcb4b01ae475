package testbed

import (
	"errors"
	"image"
	"image/color"
	"image/png"
	"os"
)

// Orange is the colour of the dot.
var Orange = color.RGBA{0xFF, 0x9F, 0x0A, 0xFF}

// A Picture is a screenshot.
type Picture struct{ *image.RGBA }

// Crop returns a part of the picture, keeping its coordinates.
func (p Picture) Crop(r image.Rectangle) Picture { return Picture{p.SubImage(r).(*image.RGBA)} }

// Find returns how many pixels are exactly c, and the box that holds them.
func (p Picture) Find(c color.RGBA) (count int, box image.Rectangle) {
	for y := p.Rect.Min.Y; y < p.Rect.Max.Y; y++ {
		for x := p.Rect.Min.X; x < p.Rect.Max.X; x++ {
			if p.RGBAAt(x, y) == c {
				count++
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return count, box
}

// Count returns how many pixels are exactly c.
func (p Picture) Count(c color.RGBA) int {
	count, _ := p.Find(c)
	return count
}

// Diff returns the box that holds every pixel in which the pictures differ.
func (p Picture) Diff(q Picture) (box image.Rectangle) {
	all := p.Rect.Union(q.Rect)
	for y := all.Min.Y; y < all.Max.Y; y++ {
		for x := all.Min.X; x < all.Max.X; x++ {
			if p.RGBAAt(x, y) != q.RGBAAt(x, y) {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

// Save writes the picture as a PNG file.
func (p Picture) Save(path string) error {
	f, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(png.Encode(f, p.RGBA), f.Close())
}
