package boxes

import (
	"bytes"
	"image"
	"math/bits"
	"slices"
	"strings"
	"testing"
)

var sizes = []struct {
	cell      image.Point
	thickness int
}{{image.Pt(7, 15), 1}, {image.Pt(8, 17), 1}, {image.Pt(9, 18), 1}, {image.Pt(14, 31), 2}, {image.Pt(16, 34), 2}, {image.Pt(25, 53), 3}}

// edges returns a cell's left, right, top and bottom pixels.
func edges(m *image.Alpha) (sides [4][]byte) {
	w, h := m.Rect.Dx(), m.Rect.Dy()
	for y := range h {
		sides[0], sides[1] = append(sides[0], m.Pix[y*w]), append(sides[1], m.Pix[y*w+w-1])
	}
	sides[2], sides[3] = m.Pix[:w], m.Pix[(h-1)*w:]
	return sides
}

func picture(m *image.Alpha) string {
	var b strings.Builder
	for row := range slices.Chunk(m.Pix, m.Stride) {
		for _, c := range row {
			b.WriteByte(".#"[c>>7])
		}
		b.WriteByte(' ')
	}
	return strings.TrimSpace(b.String())
}

func TestLinesMeetTheirNeighbours(t *testing.T) {
	straight := [2][]rune{[]rune("⠀─━═"), []rune("⠀│┃║")} // by weight, from a blank Braille cell
	for _, size := range sizes {
		for r := rune(0x2500); r <= 0x257f; r++ {
			if strings.ContainsRune("┄┅┆┇┈┉┊┋╌╍╎╏╱╲╳", r) {
				continue
			}
			for side, got := range edges(Draw(r, size.cell, size.thickness)) {
				weight := arms[r-0x2500] >> (12 - 4*side) & 0xf
				neighbour := straight[side/2][weight]
				if want := edges(Draw(neighbour, size.cell, size.thickness))[side^1]; !bytes.Equal(got, want) {
					t.Errorf("%v: side %d of %c is %v, but %c has %v", size, side, r, got, neighbour, want)
				}
			}
		}
	}
}

func TestShapes(t *testing.T) {
	for r, want := range map[rune]string{
		'┌': "..... ..... ..### ..#.. ..#..",
		'┤': "..#.. ..#.. ###.. ..#.. ..#..",
		'┲': "..... ..... ##### ..### ..##.",
		'╔': "..... .#### .#... .#.## .#.#.",
		'╝': ".#.#. ##.#. ...#. ####. .....",
		'╬': ".#.#. ##.## ..... ##.## .#.#.",
		'╠': ".#.#. .#.## .#... .#.## .#.#.",
		'╟': ".#.#. .#.#. .#.## .#.#. .#.#.",
		'╪': "..#.. ##### ..#.. ##### ..#..",
		'╒': "..... ..### ..#.. ..### ..#..",
		'╥': "..... ..... ##### .#.#. .#.#.",
		'▚': "###.. ###.. ###.. ...## ...##",
		'🬗': "###.. ###.. ...## ###.. ###..", // sextants 1, 4 and 5
	} {
		if got := picture(Draw(r, image.Pt(5, 5), 1)); got != want {
			t.Errorf("%c is %s, want %s", r, got, want)
		}
	}
}

func TestComplementsTileExactly(t *testing.T) {
	for _, size := range sizes {
		for _, pair := range []string{"█⠀", "▀▄", "▌▐", "▚▞", "▘▟", "▗▛", "▇▔", "▉▕", "🬀🬻", "\ue0b8\ue0be", "\ue0ba\ue0bc"} {
			runes := []rune(pair)
			a, b := Draw(runes[0], size.cell, size.thickness), Draw(runes[1], size.cell, size.thickness)
			for i := range a.Pix {
				if sum := int(a.Pix[i]) + int(b.Pix[i]); sum < 0xfe || sum > 0x100 {
					t.Fatalf("%v: %q covers pixel %d by %d", size, pair, i, sum)
				}
			}
		}
	}
}

func TestPowerlineMeetsItsSegment(t *testing.T) {
	for _, size := range sizes {
		for r, side := range map[rune]int{0xe0b0: 0, 0xe0b2: 1, 0xe0b4: 0, 0xe0b6: 1} {
			edge := edges(Draw(r, size.cell, size.thickness))[side]
			if inner := edge[1 : len(edge)-1]; slices.Min(inner) != 0xff {
				t.Errorf("%v: the flat side of %U is %v", size, r, edge)
			}
		}
	}
}

func TestBrailleDotsAreAlikeAndApart(t *testing.T) {
	for _, size := range sizes {
		inked := func(r rune) int {
			m := Draw(r, size.cell, size.thickness)
			return len(m.Pix) - bytes.Count(m.Pix, []byte{0})
		}
		dot := inked('⠁')
		for pattern := range 256 {
			if got, want := inked(0x2800+rune(pattern)), dot*bits.OnesCount(uint(pattern)); got != want || dot == 0 {
				t.Fatalf("%v: pattern %08b inks %d pixels, want %d", size, pattern, got, want)
			}
		}
	}
}

func TestUnderlinesStayInTheCellAndDiffer(t *testing.T) {
	for _, size := range sizes {
		seen := map[string]bool{}
		for pattern := range Dashed + 1 {
			m := Underline(pattern, size.cell, size.cell.Y-size.thickness, size.thickness)
			look := picture(m)
			if !m.Rect.In(image.Rectangle{Max: size.cell}) || seen[look] || !strings.Contains(look, "#") || !strings.Contains(look, ".") {
				t.Errorf("%v: pattern %d is %s at %v", size, pattern, look, m.Rect)
			}
			seen[look] = true
		}
	}
}

func TestTinyCells(t *testing.T) {
	drawn := 0
	for r := range rune(0x20000) {
		if m := Draw(r, image.Pt(2, 4), 1); m != nil && len(m.Pix) == 8 {
			drawn++
		}
	}
	if want := 128 + 32 + 256 + 16 + 60; drawn != want {
		t.Errorf("%d characters drawn, want %d", drawn, want)
	}
}
