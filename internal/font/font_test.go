package font

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-text/typesetting/fontscan"
	"golang.org/x/image/font/gofont/gomono"

	"boringterminal/assets/fonts"
	"boringterminal/internal/vt/uni"
)

// A fixture is a library whose late glyphs can be waited for.
type fixture struct {
	*Library
	t     *testing.T
	woken chan struct{}
}

func newFixture(t *testing.T, family string, installed func() []systemFont) fixture {
	return fixtureWith(t, Options{Family: family}, installed)
}

func fixtureWith(t *testing.T, options Options, installed func() []systemFont) fixture {
	woken := make(chan struct{}, 1)
	options.Wake = func() {
		select {
		case woken <- struct{}{}:
		default:
		}
	}
	l := open(options, installed)
	t.Cleanup(l.Close)
	return fixture{l, t, woken}
}

func noFonts() []systemFont { return nil }

func (f fixture) await() {
	f.t.Helper()
	select {
	case <-f.woken:
		f.Collect()
	case <-time.After(2 * time.Minute):
		f.t.Fatal("no wake-up for a late glyph")
	}
}

func (f fixture) glyph(face *Face, cluster string, style Style) *Glyph {
	f.t.Helper()
	if uni.StringWidth(cluster) == 2 {
		style |= Wide
	}
	for {
		if g := face.Glyph([]byte(cluster), style); g != nil {
			return g
		}
		f.await()
	}
}

func same(a, b *Glyph) bool { return a.Rect == b.Rect && bytes.Equal(a.Pix, b.Pix) }

func ink(g *Glyph) (sum int) {
	for _, c := range g.Pix {
		sum += int(c)
	}
	return sum
}

func TestMetrics(t *testing.T) {
	l := newFixture(t, "", noFonts)
	for pixels, want := range map[float64]image.Point{
		13: {8, 17}, 26: {16, 34}, 19.5: {12, 26}, 0: {2, 5}, 1e9: {240, 528}, math.NaN(): {2, 5},
	} {
		m := l.Face(pixels).Metrics
		if m.Cell != want {
			t.Errorf("cell at %v pixels = %v, want %v", pixels, m.Cell, want)
		}
		if m.Strike >= m.Baseline || m.Underline < m.Baseline || m.Underline+m.Thickness > m.Cell.Y {
			t.Errorf("lines out of place at %v pixels: %+v", pixels, m)
		}
	}
}

func TestCommonTextNeedsNoScan(t *testing.T) {
	var scans atomic.Int32
	l := newFixture(t, "", func() []systemFont { scans.Add(1); return nil })
	face := l.Face(13)
	for _, r := range "Az~éЖλ→✓…─╭█⣿\ue0b0⏴⏵⏶⏷⏹⏺⏸⏯⏭⏮⏏" {
		if g := face.Glyph([]byte(string(r)), 0); g == nil || ink(g) == 0 {
			t.Errorf("%q was not drawn at once", r)
		}
	}
	l.glyph(face, "e\u0301", 0)
	if scans.Load() != 0 {
		t.Error("the system's fonts were scanned")
	}
}

func TestStylesDiffer(t *testing.T) {
	l := newFixture(t, "", noFonts)
	face := l.Face(13)
	regular := l.glyph(face, "m", 0)
	for _, heavier := range []Style{Bold, Bold | Italic, OnDark} {
		if got := ink(l.glyph(face, "m", heavier)); got <= ink(regular) {
			t.Errorf("style %b has %d ink, no more than regular's %d", heavier, got, ink(regular))
		}
	}
	if same(regular, l.glyph(face, "m", Italic)) {
		t.Error("italic is regular")
	}
}

func TestLettersSitOnThePixelGrid(t *testing.T) {
	l := newFixture(t, "", noFonts)
	for pixels := 10.0; pixels <= 22; pixels += 0.5 {
		face := l.Face(pixels)
		top := l.glyph(face, "x", 0).Rect.Min.Y
		for _, r := range "acemnorsuz" {
			if rect := l.glyph(face, string(r), 0).Rect; rect.Min.Y != top || rect.Max.Y != face.Baseline {
				t.Errorf("%q at %v pixels fills rows %d to %d, want %d to %d", r, pixels, rect.Min.Y, rect.Max.Y, top, face.Baseline)
			}
		}
		// Each of E's three bars has a row that is wholly dark.
		g, bars, previous := l.glyph(face, "E", 0), 0, byte(0)
		for row := range slices.Chunk(g.Pix, g.Rect.Dx()) {
			if c := row[(len(row)-1)/2]; c >= 0xf8 && previous < 0xf8 {
				bars++
			}
			previous = row[(len(row)-1)/2]
		}
		if bars != 3 {
			t.Errorf("E at %v pixels has %d sharp bars", pixels, bars)
		}
	}
}

func TestHintingKeepsEveryLetterWhole(t *testing.T) {
	l := newFixture(t, "", noFonts)
	for _, pixels := range []float64{11, 13, 16, 26} {
		face := l.Face(pixels)
		for style := range Bold | Italic + 1 {
			for r := '!'; r <= '~'; r++ {
				text, _ := l.embedded[style].character(r, float32(pixels))
				natural, hinted := float64(ink(inked(text.path, 0))), float64(ink(l.glyph(face, string(r), style)))
				if ratio := hinted / natural; ratio < 0.7 || ratio > 1.45 {
					t.Errorf("%q, style %b, %v pixels: hinting changed its ink by a factor of %.2f", r, style, pixels, ratio)
				}
			}
		}
	}
}

func TestCombiningMarks(t *testing.T) {
	l := newFixture(t, "", noFonts)
	face := l.Face(26)
	if a, b := l.glyph(face, "e\u0301", 0).Rect, l.glyph(face, "é", 0).Rect; a != b {
		t.Errorf("e and an accent cover %v, but é covers %v", a, b)
	}
	plain, marked := l.glyph(face, "x", 0).Rect, l.glyph(face, "x\u0323\u0302", 0).Rect
	if marked.Min.Y >= plain.Min.Y || marked.Max.Y <= plain.Max.Y || marked.Dx() > face.Cell.X {
		t.Errorf("x covers %v, and %v with marks above and below", plain, marked)
	}
	if !same(l.glyph(face, "x\u1ab0", 0), l.glyph(face, "x", 0)) {
		t.Error("a mark that no font has took its base with it")
	}
}

func TestWhatNoFontHasIsABox(t *testing.T) {
	l := newFixture(t, "", noFonts)
	face := l.Face(13)
	if face.Glyph([]byte("語"), Wide) != nil {
		t.Error("a fallback glyph was not left to the background")
	}
	if g := l.glyph(face, "語", 0); !same(g, face.size.missingGlyph(Wide)) || ink(g) == 0 {
		t.Errorf("got %v, want the box", g.Rect)
	}
}

func TestRequestsAreBoundedAndAllAnswered(t *testing.T) {
	l := newFixture(t, "", noFonts)
	face := l.Face(13)
	for missing := true; missing; {
		missing = false
		for r := range rune(3 * maxRequests) {
			missing = face.Glyph([]byte(string(0x4e00+r)), Wide) == nil || missing
		}
		if n := len(l.late.awaited); n > maxRequests {
			t.Fatalf("%d requests wait", n)
		}
		if missing {
			l.await()
		}
	}
}

func TestCacheDropsOnlyWhatIsUnused(t *testing.T) {
	var c cache
	big := &Glyph{Pix: make([]byte, cacheBytes/10)}
	c.put("used", big)
	c.put("unused", big)
	for i := range 100 {
		c.put(fmt.Sprint(i), big)
		if c.get([]byte("used")) == nil {
			t.Fatalf("a glyph in use was dropped after %d others", i)
		}
	}
	if c.get([]byte("unused")) != nil || len(c.young)+len(c.old) > 20 {
		t.Errorf("the cache still holds %d glyphs", len(c.young)+len(c.old))
	}
}

func TestUnknownFamily(t *testing.T) {
	l := newFixture(t, "No Such Mono", noFonts)
	if err := l.Err(); err == nil || !strings.Contains(err.Error(), `"No Such Mono" is not installed`) {
		t.Errorf("error = %v", err)
	}
	if !same(l.glyph(l.Face(13), "a", 0), l.glyph(l.EmbeddedFace(13), "a", 0)) {
		t.Error("the embedded family does not stand in")
	}
	if err := newFixture(t, "jetbrains mono", noFonts).Err(); err != nil {
		t.Errorf("the embedded family by name: %v", err)
	}
}

func TestIconsSpreadIntoABlankCell(t *testing.T) {
	size := newFixture(t, "", noFonts).Face(20).size
	icon := func() outline { // as in a Nerd Font: twice as wide as its advance
		corners := []point{{0, 0}, {22, 0}, {22, -16}, {0, -16}}
		var p path
		for i, at := range corners {
			p = append(p, segment{start: i == 0, count: 1, points: [3]point{at}})
		}
		return outline{p, 12}
	}
	if r := size.fittedGlyph(icon(), Roomy).Rect; r.Min.X != 0 || r.Dx() != 22 {
		t.Errorf("before a blank it covers %v, want its full width from the cell's left", r)
	}
	if r := size.fittedGlyph(icon(), 0).Rect; r.Min.X < -2 || r.Max.X > size.Cell.X+2 || r.Dy() > 12 {
		t.Errorf("before text it covers %v of a cell of %v", r, size.Cell)
	}
}

func TestIconsWithANeighbourStayInTheirCell(t *testing.T) {
	face := newFixture(t, "", noFonts).Face(20)
	for _, r := range "\uf09b①" { // each from the main font, and from another
		icon := func() outline {
			return outline{path{{true, 1, [3]point{{0, 0}}}, {false, 1, [3]point{{22, 0}}}, {false, 1, [3]point{{22, -16}}}}, 12}
		}
		style := withRoom([]byte(string(r)), 0)
		for _, g := range []*Glyph{face.size.ownGlyph(r, icon(), style), face.size.fittedGlyph(icon(), style)} {
			if g.Rect.Empty() || !g.Rect.In(image.Rectangle{Max: face.Cell}) {
				t.Errorf("%+q covers %v of a cell of %v", r, g.Rect, face.Cell)
			}
		}
	}
}

func TestAPrivateCharacterComesOnlyFromAFontOfIcons(t *testing.T) {
	for family, trusted := range map[string]bool{
		"symbolsnerdfontmono": true, "meslolgsnf": true, "opensymbol": false, "materialicons": false, "fontawesome": false, "dejavusans": false,
	} {
		var font systemFont
		font.Family = family
		font.Runes.Add(0xe702)
		f := fallback{installed: func() []systemFont { return []systemFont{font} }}
		if found := len(f.candidates([]rune{0xe702}, false, 0)) > 0; found != trusted || hasIcons("", f.installed()) != trusted {
			t.Errorf("%s: found is %t", family, found)
		}
		if !hasIcons(family, f.installed()) {
			t.Errorf("%s is not trusted even as the user's own font", family)
		}
	}
}

func TestLineHeight(t *testing.T) {
	plain := newFixture(t, "", noFonts).Face(20).Metrics
	for factor, height := range map[float64]int{0: 26, 1: 26, 1.5: 39, 0.8: 21, 99: 78, math.NaN(): 26} {
		l := fixtureWith(t, Options{LineHeight: factor}, noFonts)
		face := l.Face(20)
		if face.Cell != image.Pt(plain.Cell.X, height) || face.Baseline != plain.Baseline+(height-plain.Cell.Y)/2 || l.EmbeddedFace(20).Metrics != plain {
			t.Errorf("at %v the measures are %+v", factor, face.Metrics)
		}
		l.glyph(l.EmbeddedFace(20), "│", 0)
		if bar, g := l.glyph(face, "│", 0).Rect, l.glyph(face, "g", 0).Rect; bar.Dy() != height || g.Max.Y > height {
			t.Errorf("at %v a bar covers %v and a g %v", factor, bar, g)
		}
	}
}

func TestAFontInstalledMeanwhileIsFound(t *testing.T) {
	folder := t.TempDir()
	c := &catalog{scan: func() []fontscan.Footprint { return nil }, folders: func() []string { return []string{folder} }}
	lacking, content := newFixture(t, "Go Mono", c.refresh), newFixture(t, "", c.refresh)
	lacking.watch.delay, content.watch.delay = 0, 0
	if lacking.Err() == nil {
		t.Fatal("it was found before it was installed")
	}
	for _, size := range []int{100, len(gomono.TTF)} { // at first it is caught half written
		if lacking.watch.look(); lacking.Stale() {
			t.Fatal("it is stale too soon")
		}
		if err := os.WriteFile(filepath.Join(folder, "Go.TTF"), gomono.TTF[:size], 0o600); err != nil {
			t.Fatal(err)
		}
	}
	lacking.Collect()
	content.Collect()
	lacking.await()
	if !lacking.Stale() || content.Stale() {
		t.Errorf("stale: %t and %t", lacking.Stale(), content.Stale())
	}
	if err := newFixture(t, "Go Mono", c.refresh).Err(); err != nil {
		t.Error(err)
	}
}

func TestGlyphLookupDoesNotAllocate(t *testing.T) {
	face := newFixture(t, "", noFonts).Face(13)
	letter, box := []byte("a"), []byte("─")
	if n := testing.AllocsPerRun(10, func() { face.Glyph(letter, Bold); face.Glyph(box, Roomy) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestAMacsAssetFontsAreFound(t *testing.T) {
	root := t.TempDir()
	for name, content := range map[string][]byte{
		"com_apple_MobileAsset_Font7/1a.asset/AssetData/Regular.ttf":                                 fonts.Regular,
		"PreinstalledAssetsV2/InstallWithOs/com_apple_MobileAsset_Font8/2b.asset/AssetData/Bold.ttf": fonts.Bold,
		"com_apple_MobileAsset_Font7/3c.asset/AssetData/Damaged.ttc":                                 fonts.Regular[:99],
		"com_apple_MobileAsset_Voice/4d.asset/AssetData/Italic.ttf":                                  fonts.Italic,
	} {
		path := filepath.Join(root, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, content, 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	found := ranked(scanAssets(root), "")
	if len(found) != 2 || !found[0].Runes.Contains('Ж') || found[0].Runes.Contains('語') {
		t.Fatalf("found %d fonts, or the wrong characters", len(found))
	}
	if f, err := findFamily(embeddedName, found); err != nil || f[Bold].thicken || !f[Italic].slant {
		t.Errorf("the family does not have just a regular and a bold: %v", err)
	}
}

func TestAHungFontFolderIsGivenUpOn(t *testing.T) {
	hung := make(chan []systemFont)
	defer close(hung)
	_, err := awaitFamily("Any", func() []systemFont { return <-hung }, time.Millisecond)
	if err == nil || !strings.Contains(err.Error(), "did not answer") {
		t.Errorf("error = %v", err)
	}
}
