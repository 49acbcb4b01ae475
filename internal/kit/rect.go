package kit

import "image"

// CutTop removes up to n pixels from the top of r and returns them.
func CutTop(r *image.Rectangle, n int) image.Rectangle {
	cut := *r
	cut.Max.Y = min(r.Min.Y+n, r.Max.Y)
	r.Min.Y = cut.Max.Y
	return cut
}

// CutBottom removes up to n pixels from the bottom of r and returns them.
func CutBottom(r *image.Rectangle, n int) image.Rectangle {
	cut := *r
	cut.Min.Y = max(r.Max.Y-n, r.Min.Y)
	r.Max.Y = cut.Min.Y
	return cut
}

// CutLeft removes up to n pixels from the left of r and returns them.
func CutLeft(r *image.Rectangle, n int) image.Rectangle {
	cut := *r
	cut.Max.X = min(r.Min.X+n, r.Max.X)
	r.Min.X = cut.Max.X
	return cut
}

// CutRight removes up to n pixels from the right of r and returns them.
func CutRight(r *image.Rectangle, n int) image.Rectangle {
	cut := *r
	cut.Min.X = max(r.Max.X-n, r.Min.X)
	r.Max.X = cut.Min.X
	return cut
}

// Centered returns a rectangle of the given size around r's middle.
func Centered(r image.Rectangle, size image.Point) image.Rectangle {
	at := r.Min.Add(r.Size().Sub(size).Div(2))
	return image.Rectangle{Min: at, Max: at.Add(size)}
}

// Within moves r inside bounds, and cuts what still does not fit.
func Within(r, bounds image.Rectangle) image.Rectangle {
	r = r.Sub(image.Pt(max(r.Max.X-bounds.Max.X, 0), max(r.Max.Y-bounds.Max.Y, 0)))
	r = r.Add(image.Pt(max(bounds.Min.X-r.Min.X, 0), max(bounds.Min.Y-r.Min.Y, 0)))
	return r.Intersect(bounds)
}
