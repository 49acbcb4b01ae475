package graphics

import (
	"bytes"
	"image"
	"slices"

	"boringterminal/internal/vt/grid"
)

// placeholderRune is the character whose cells show a virtual placement. Its glyph
// must not be drawn.
const placeholderRune = '\U0010EEEE'

// placeholderZ puts such images under the cursor and over cell backgrounds.
const placeholderZ = -1

// A run is adjacent placeholder cells that show adjacent cells of one placement.
type run struct {
	col, length   int // on the screen
	fg, underline grid.Color
	// From the diacritics: the first cell's place in the image, and the top byte of its id.
	imageRow, imageCol, highByte int
}

func (r *run) name() virtualName {
	return virtualName{uint32(r.highByte)<<24 | colorID(r.fg), colorID(r.underline)}
}

// A virtualName is an image id and a placement id, which is 0 for any.
type virtualName struct{ image, placement uint32 }

func colorID(c grid.Color) uint32 {
	if rgb, ok := c.RGB(); ok {
		return uint32(rgb.R)<<16 | uint32(rgb.G)<<8 | uint32(rgb.B)
	}
	if index, ok := c.Index(); ok {
		return uint32(index)
	}
	return 0
}

// addPlaceholders adds the sprites for the view's placeholder cells. It returns
// where each virtual placement in view begins, for those placed relative to it.
func (c *collector) addPlaceholders(l *layer) map[*placement]grid.Pos {
	virtual := map[virtualName]*placement{}
	for _, p := range l.placements {
		if p.virtual && p.picture.id != 0 {
			virtual[virtualName{p.picture.id, p.id}] = p
			virtual[virtualName{p.picture.id, 0}] = p
		}
	}
	if len(virtual) == 0 {
		return nil
	}
	origins := map[*placement]grid.Pos{}
	for row, line := range c.Lines {
		for _, r := range runs(line) {
			p := virtual[r.name()]
			if p == nil || p.src.Empty() {
				continue
			}
			origin, ok := origins[p]
			if !ok {
				origin = grid.Pos{Line: c.Top + int64(row), Col: r.col}
			}
			origins[p] = grid.Pos{Line: origin.Line, Col: min(origin.Col, r.col)}

			// The image keeps its shape, in the middle of the placement's cells.
			box := c.pixels(image.Rectangle{Max: p.span}.Add(image.Pt(r.col-r.imageCol, row-r.imageRow)))
			size := fit(p.src.Size(), box.Size())
			dst := image.Rectangle{Max: size}.Add(box.Min).Add(box.Size().Sub(size).Div(2))
			c.add(p, dst, c.pixels(image.Rect(r.col, row, r.col+r.length, row+1)), placeholderZ)
		}
	}
	return origins
}

// runs finds a line's placeholder cells. One that leaves out diacritics
// continues the cell to its left, if what it does give agrees.
func runs(line grid.Line) []run {
	if !bytes.ContainsRune(line, placeholderRune) {
		return nil
	}
	var found []run
	for cell := line.Reader(); cell.Next(); {
		if cell.Rune != placeholderRune {
			continue
		}
		given := diacriticValues(cell.Text())
		if n := len(found); n > 0 {
			r := &found[n-1]
			expected := [...]int{r.imageRow, r.imageCol + r.length, r.highByte}
			if cell.Col == r.col+r.length && cell.Fg == r.fg && cell.UnderlineColor == r.underline &&
				slices.Equal(given, expected[:len(given)]) {
				r.length++
				continue
			}
		}
		given = append(given, 0, 0, 0)
		found = append(found, run{
			col: cell.Col, length: 1, fg: cell.Fg, underline: cell.UnderlineColor,
			imageRow: given[0], imageCol: given[1], highByte: given[2],
		})
	}
	return found
}

// diacriticValues returns the numbers, three at most, that follow the placeholder in a cluster.
func diacriticValues(cluster []byte) []int {
	var values []int
	for _, r := range string(cluster) {
		if n, ok := slices.BinarySearch(diacritics, r); ok && len(values) < 3 {
			values = append(values, n)
		}
	}
	return values
}
