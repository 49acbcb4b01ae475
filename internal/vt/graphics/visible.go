package graphics

import (
	"cmp"
	"image"
	"slices"
	"time"

	"boringterminal/internal/vt/grid"
)

// A View is the lines that a window shows.
type View struct {
	Screen Screen
	Top    int64       // the number of the first line
	Lines  []grid.Line // one for each row, searched for placeholder cells
	Cols   int
	Cell   image.Point // a cell's size in pixels; defaultCell if zero
	Now    time.Time
}

// A Sprite is something to draw: Src of Image, scaled to fill Dst, of which
// only what falls within Clip shows.
type Sprite struct {
	// Key is never 0, differs between stores and changes whenever the pixels do.
	Key uint64
	// Image is sRGB with straight alpha. It starts at (0, 0), has no padding and
	// never changes, so any goroutine may read it.
	Image *image.NRGBA
	Src   image.Rectangle
	// Dst and Clip are in pixels from the view's top left. Clip is within both
	// Dst and the view, and is not empty.
	Dst, Clip image.Rectangle
	Z         int32

	id uint32 // the image's, which breaks ties in Z
}

// Visible returns the sprites in a view, lowest first. It advances the
// animations among them, and returns when the next frame is due, or zero if none is.
func (s *Store) Visible(v View) (sprites []Sprite, due time.Time) {
	if s.Empty(v.Screen) {
		return nil, due
	}
	s.search.refill(0, v.Now)
	v.Cell = usableCell(v.Cell)
	l, c := &s.layers[v.Screen], collector{View: v}
	origins := c.addPlaceholders(l)
	for _, p := range l.placements {
		root, offset := p.root()
		origin, ok := root.at, !p.virtual
		if ok && root.virtual {
			origin, ok = origins[root]
		}
		if ok {
			c.addPlacement(p, plus(origin, offset))
		}
	}
	slices.SortStableFunc(c.sprites, func(a, b Sprite) int {
		return cmp.Or(cmp.Compare(a.Z, b.Z), cmp.Compare(a.id, b.id))
	})
	return c.sprites, c.due
}

// A collector gathers one view's sprites.
type collector struct {
	View
	sprites []Sprite
	due     time.Time
}

func (c *collector) addPlacement(p *placement, at grid.Pos) {
	row := at.Line - c.Top
	if p.src.Empty() || row >= int64(len(c.Lines)) || row+int64(p.last) <= 0 {
		return
	}
	dst := image.Rectangle{Min: rescale(p.dst.Min, p.cell, c.Cell), Max: rescale(p.dst.Max, p.cell, c.Cell)}
	if !p.stretched && c.Cell != p.cell {
		dst.Max = dst.Min.Add(fit(p.dst.Size(), dst.Size()))
	}
	shown := c.pixels(image.Rect(0, p.first, p.span.X, p.last).Add(image.Pt(at.Col, int(row))))
	c.add(p, dst.Add(image.Pt(at.Col*c.Cell.X, int(row)*c.Cell.Y)), shown, p.z)
}

func (c *collector) add(p *placement, dst, clip image.Rectangle, z int32) {
	clip = clip.Intersect(dst).Intersect(c.pixels(image.Rect(0, 0, c.Cols, len(c.Lines))))
	if clip.Empty() || len(c.sprites) == MaxSprites {
		return
	}
	pic := p.picture
	if due := pic.animate(c.Now); !due.IsZero() && (c.due.IsZero() || due.Before(c.due)) {
		c.due = due
	}
	f := &pic.frames[pic.current]
	next := Sprite{Key: f.share(), Image: f.pixels, Src: p.src, Dst: dst, Clip: clip, Z: z, id: pic.id}

	// The rows of a block of placeholders become one sprite.
	if n := len(c.sprites); n > 0 {
		last, above := &c.sprites[n-1], next
		above.Clip.Min.Y, above.Clip.Max.Y = last.Clip.Min.Y, clip.Min.Y
		if *last == above {
			last.Clip.Max.Y = clip.Max.Y
			return
		}
	}
	c.sprites = append(c.sprites, next)
}

// pixels converts a rectangle of cells.
func (c *collector) pixels(cells image.Rectangle) image.Rectangle {
	one := image.Pt(1, 1)
	return image.Rectangle{Min: rescale(cells.Min, one, c.Cell), Max: rescale(cells.Max, one, c.Cell)}
}

func rescale(p, from, to image.Point) image.Point {
	return image.Pt(p.X*to.X/from.X, p.Y*to.Y/from.Y)
}

// fit returns the largest size within box that has the shape of size.
func fit(size, box image.Point) image.Point {
	if size.X*box.Y > size.Y*box.X {
		return image.Pt(box.X, max(size.Y*box.X/size.X, 1))
	}
	return image.Pt(max(size.X*box.Y/size.Y, 1), box.Y)
}
