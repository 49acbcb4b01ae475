package font

import (
	"cmp"
	"math"
	"slices"
)

// Hinting moves a glyph's horizontal edges onto pixel boundaries, so that
// baselines and bars are sharp instead of smeared over two rows. Nothing moves
// sideways, which keeps the letters' shapes and spacing.

// zones are the heights, above the baseline, at which a face's letters align.
type zones struct {
	stretch            float32 // that makes the x-height a whole number of pixels
	xHeight, capHeight float32 // after stretching
}

func newZones(xHeight, capHeight float32) zones {
	whole := max(snap(xHeight+0.1), 1) // small letters read better too tall than too short
	return zones{stretch: whole / xHeight, xHeight: whole, capHeight: capHeight * whole / xHeight}
}

// These are fractions of an em.
const (
	overshoot  = 0.022 // by which round letters pass a zone
	widestStem = 0.17
)

// An edge is a place where a contour runs level.
type edge struct {
	y, left, right float32
	top            bool // the ink is below it
}

// A knot pins one height of the design to its hinted place.
type knot struct{ from, to float32 }

// hint fits p, whose baseline is at zero, to the pixel grid.
func (p path) hint(z zones, em float32) {
	p.transform(matrix{xx: 1, yy: z.stretch})
	edges := p.edges(em)
	var knots knots
	for _, e := range edges {
		if to, ok := z.align(e, em); ok {
			knots.add(knot{e.y, to})
		}
	}
	for _, top := range edges {
		if bottom, ok := stemUnder(top, edges, em); ok {
			knots.addStem(top.y, bottom.y)
		}
	}
	for at := range p.points {
		at.y = knots.move(at.y)
	}
}

func (z zones) align(e edge, em float32) (to float32, ok bool) {
	near := func(y float32) bool { return abs(e.y-y) <= overshoot*em }
	switch {
	case !e.top && near(0):
		return snap(e.y), true
	case e.top && near(-z.xHeight):
		return snap(e.y+z.xHeight) - z.xHeight, true
	case e.top && near(-z.capHeight):
		return snap(e.y+z.capHeight) - snap(z.capHeight), true
	}
	return 0, false
}

// edges finds the level lines of p, and the level ends of its curves.
func (p path) edges(em float32) []edge {
	var edges []edge
	var area float32 // its sign tells which way outer contours run
	level := func(on, toward point, rightward bool, shortest float32) {
		if run := abs(toward.x - on.x); run > shortest && abs(toward.y-on.y) < run/25 {
			edges = append(edges, edge{on.y, min(on.x, toward.x), max(on.x, toward.x), rightward})
		}
	}
	var pen point
	for _, s := range p {
		end := s.end()
		switch {
		case s.start:
			pen = end
			continue
		case s.count == 1:
			level(pen, end, end.x > pen.x, em/25)
		default:
			first, last := s.points[0], s.points[s.count-2]
			level(pen, first, first.x > pen.x, em/100)
			level(end, last, end.x > last.x, em/100)
		}
		area += pen.x*end.y - end.x*pen.y
		pen = end
	}
	if area < 0 {
		for i := range edges {
			edges[i].top = !edges[i].top
		}
	}
	// Long edges matter most, so they choose their places first.
	slices.SortStableFunc(edges, func(a, b edge) int { return cmp.Compare(b.right-b.left, a.right-a.left) })
	return edges
}

// stemUnder returns the other side of the bar whose upper side is top.
func stemUnder(top edge, edges []edge, em float32) (bottom edge, ok bool) {
	nearest := widestStem * em
	for _, e := range edges {
		width := e.y - top.y
		if top.top && !e.top && width > 0 && width < nearest && e.left <= top.right && top.left <= e.right {
			bottom, ok, nearest = e, true, width
		}
	}
	return bottom, ok
}

// knots are in order of both their heights.
type knots []knot

// sameHeight is the distance in pixels within which two edges count as one.
const sameHeight = 0.05

func (k knots) find(y float32) (i int, found bool) {
	for i < len(k) && k[i].from < y-sameHeight {
		i++
	}
	return i, i < len(k) && k[i].from <= y+sameHeight
}

// add keeps a knot unless it would fold the glyph or close a gap in it.
func (k *knots) add(n knot) {
	clash := func(above, below knot) bool {
		return below.to-above.to < (below.from-above.from-0.5)/2 || below.to < above.to
	}
	i, found := k.find(n.from)
	if found || i > 0 && clash((*k)[i-1], n) || i < len(*k) && clash(n, (*k)[i]) {
		return
	}
	*k = slices.Insert(*k, i, n)
}

func (k *knots) addStem(top, bottom float32) {
	// Rounding every width would make regular and bold look alike at some sizes.
	width := bottom - top
	if whole := max(snap(width), 1); abs(whole-width) < 0.3 || width < 1 {
		width = whole
	}
	if i, found := k.find(top); found {
		k.add(knot{bottom, (*k)[i].to + width})
		return
	}
	if i, found := k.find(bottom); found {
		k.add(knot{top, (*k)[i].to - width})
		return
	}
	to := (top + bottom - width) / 2
	if up, down := snap(to)-to, snap(to+width)-(to+width); abs(up) <= abs(down) {
		to += up
	} else {
		to += down
	}
	k.add(knot{top, to})
	k.add(knot{bottom, to + width})
}

// move returns where y goes, in proportion between the knots on its two sides.
func (k knots) move(y float32) float32 {
	i, found := k.find(y)
	switch {
	case len(k) == 0:
		return y
	case found:
		return k[i].to
	case i == 0:
		return y + k[0].to - k[0].from
	case i == len(k):
		return y + k[i-1].to - k[i-1].from
	}
	a, b := k[i-1], k[i]
	return a.to + (y-a.from)*(b.to-a.to)/(b.from-a.from)
}

func snap(v float32) float32 { return float32(math.Round(float64(v))) }
func abs(v float32) float32  { return max(v, -v) }
