package compose

import (
	"cmp"
	"hash/maphash"
	"image"
	"slices"

	"boringterminal/internal/render/scene"
	"boringterminal/internal/vt/grid"
)

// A layer is the kind of a grid's part.
type layer uint8

const (
	baseLayer layer = 1 << iota
	backgroundLayer
	textLayer
	spriteLayer
	dimLayer
)

// addGrid cuts a grid into parts, back to front.
func (c *Composer) addGrid(g *scene.Grid, cell image.Point, window image.Rectangle) {
	_, background := defaultColors(g)
	outer := g.Rect.Union(g.Margin)
	add := func(l layer, index int, bounds image.Rectangle, hash uint64) {
		hash = hashOf(struct {
			l           layer
			grid, outer image.Rectangle
			hash        uint64
		}{l, g.Rect, outer, hash})
		c.add(part{hash: hash, bounds: bounds, item: g, layer: l, index: index}, window)
	}

	next := len(c.sprites)
	for i := range g.Sprites {
		if s := &g.Sprites[i]; s.Image != nil && s.Src.Overlaps(s.Image.Rect) {
			c.sprites = append(c.sprites, s)
		}
	}
	slices.SortStableFunc(c.sprites[next:], func(a, b *scene.Sprite) int { return cmp.Compare(a.Z, b.Z) })
	addSprites := func(below int64) {
		for ; next < len(c.sprites) && int64(c.sprites[next].Z) < below; next++ {
			s := *c.sprites[next]
			s.Image = nil // the key stands for it
			shown := s.Dst
			if !s.Clip.Empty() {
				shown = shown.Intersect(s.Clip)
			}
			add(spriteLayer, next, shown.Add(g.Rect.Min).Intersect(g.Rect), hashOf(s))
		}
	}

	colors := hashOf(*g.Palette) ^ hashOf(g.Reverse) ^ hashOf(g.MinContrast)
	addRows := func(l layer) {
		for row := 0; row*cell.Y < g.Rect.Dy(); row++ {
			add(l, row, rowBounds(g, row, cell), c.hashRow(g, row, colors))
		}
	}

	add(baseLayer, 0, outer, hashOf(background))
	addSprites(scene.UnderBackgrounds)
	if next < len(c.sprites) && c.sprites[next].Z < 0 {
		addRows(backgroundLayer)
		addSprites(0)
		addRows(textLayer)
	} else {
		addRows(backgroundLayer | textLayer)
	}
	addSprites(1 << 31)
	if g.Dim > 0 {
		add(dimLayer, 0, outer, hashOf(scene.Translucent(background, g.Dim)))
	}
}

// rowBounds takes in the margin beside a row, and that above the first and under the last.
func rowBounds(g *scene.Grid, row int, cell image.Point) image.Rectangle {
	bounds := g.Rect.Union(g.Margin)
	top := g.Rect.Min.Y + row*cell.Y
	if row > 0 {
		bounds.Min.Y = top
	}
	if top+cell.Y < g.Rect.Max.Y {
		bounds.Max.Y = top + cell.Y
	}
	return bounds
}

func (c *Composer) hashRow(g *scene.Grid, row int, colors uint64) uint64 {
	h := &c.hash
	h.SetSeed(seed)
	maphash.WriteComparable(h, [3]uint64{colors, uint64(row), maphash.Bytes(seed, lineAt(g, row))})
	if g.Cursor.Row == row && (g.Cursor.Shape != scene.Hidden || g.Preedit.Text != "") {
		maphash.WriteComparable(h, g.Cursor)
		maphash.WriteComparable(h, g.Preedit)
	}
	for _, highlight := range g.Highlights {
		if highlight.Row == row {
			maphash.WriteComparable(h, highlight)
		}
	}
	for _, span := range g.Underlines {
		if span.Row == row {
			maphash.WriteComparable(h, span)
		}
	}
	return h.Sum64()
}

// grid emits one part of a grid.
func (c *Composer) grid(g *scene.Grid, l layer, index int) {
	_, background := defaultColors(g)
	switch l {
	case baseLayer:
		c.out.fill(c.out.clip, scene.Solid(background))
	case dimLayer:
		c.out.fill(c.out.clip, scene.Translucent(background, g.Dim))
	case spriteLayer:
		c.out.quads = append(c.out.quads, Quad{Rect: c.out.clip, Sprite: c.sprites[index], Origin: g.Rect.Min})
	default:
		c.row(g, index, l)
	}
}

func lineAt(g *scene.Grid, row int) grid.Line {
	if row < len(g.Lines) {
		return g.Lines[row]
	}
	return nil
}

func defaultColors(g *scene.Grid) (foreground, background grid.RGB) {
	if g.Reverse {
		return g.Palette.Background, g.Palette.Foreground
	}
	return g.Palette.Foreground, g.Palette.Background
}
