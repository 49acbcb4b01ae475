package font

import (
	"image"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/go-text/typesetting/fontscan"
)

// These tests need Debian's fonts-noto-cjk, fonts-noto-color-emoji, fonts-firacode and fonts-dejavu-core.

func TestFallbackFitsItsCells(t *testing.T) {
	l := newFixture(t, "", system.installed)
	for _, pixels := range []float64{13, 26} {
		face := l.Face(pixels)
		for cells, text := range map[int]string{1: "①★✻⎿שｶ⟹", 2: "語ター상。"} {
			room := image.Rect(-face.Cell.X/4, 0, cells*face.Cell.X+face.Cell.X/4, face.Cell.Y)
			for _, r := range text {
				g := l.glyph(face, string(r), 0)
				if same(g, face.size.missingGlyph(0)) || same(g, face.size.missingGlyph(Wide)) || g.Color || ink(g) == 0 {
					t.Errorf("%q has no text glyph", r)
				}
				if !g.Rect.In(room) {
					t.Errorf("%q covers %v, outside %v", r, g.Rect, room)
				}
			}
		}
	}
	if face := l.Face(26); ink(l.glyph(face, "語", Bold)) <= ink(l.glyph(face, "語", 0)) {
		t.Error("a bold ideograph is no heavier")
	}
}

func TestEmoji(t *testing.T) {
	l := newFixture(t, "", system.installed)
	face := l.Face(26)
	cells := image.Rect(0, 0, 2*face.Cell.X, face.Cell.Y)
	// Each sequence follows its first part, which it must not be mistaken for.
	var seen []*Glyph
	for _, emoji := range []string{"😀", "⚡", "👍", "👍🏽", "👩", "👩\u200d🚀", "🇯🇵", "🇯🇲", "1\ufe0f\u20e3", "2\ufe0f\u20e3", "❤\ufe0f"} {
		g := l.glyph(face, emoji, 0)
		if !g.Color || !g.Rect.In(cells) || g.Rect.Dx() < cells.Dx()-2 {
			t.Errorf("%+q: colour %v, covering %v of %v", emoji, g.Color, g.Rect, cells)
		}
		if slices.ContainsFunc(seen, func(other *Glyph) bool { return same(g, other) }) {
			t.Errorf("%+q looks like an earlier one", emoji)
		}
		seen = append(seen, g)
	}
	if c := pixel(l.glyph(face, "🇯🇵", 0), cells.Max.Div(2)); c.R < 0x90 || c.G > 0x30 {
		t.Errorf("the middle of Japan's flag is %v", c)
	}
}

func TestTextIsNeverInColour(t *testing.T) {
	onlyEmoji := func() []systemFont {
		return slices.DeleteFunc(slices.Clone(system.installed()), func(f systemFont) bool { return !f.isEmoji() })
	}
	for _, installed := range []func() []systemFont{system.installed, onlyEmoji} {
		l := newFixture(t, "", installed)
		face := l.Face(26)
		for _, text := range strings.Fields("❤ ❤\ufe0e 😀\ufe0e 1 ⏸ ⏸\ufe0e ⏱ ⏲ ⛏ 🕹 🗑 🏳 🈂 ㊗") {
			g := l.glyph(face, text, 0)
			if g.Color || ink(g) == 0 || same(g, face.size.missingGlyph(0)) || same(g, face.size.missingGlyph(Wide)) {
				t.Errorf("%+q is in colour, or is not drawn", text)
			}
		}
		if !l.glyph(face, "⏸\ufe0f", 0).Color {
			t.Error("a symbol that asks to be an emoji is not one")
		}
	}
}

func TestFallbackFontsKeepToTheirBudget(t *testing.T) {
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	l := newFixture(t, "", system.installed)
	fonts, open := l.late.fallback.candidates([]rune{'語'}, false, 0), &l.late.fallback.open
	before, total := heap(), int64(0)
	for _, font := range fonts {
		face := open.get(font.Location, 0)
		face.cluster([]rune("語\u3099"), 13)
		total += face.bytes.Load()
		open.trim()
	}
	if held := heap() - before; total <= maxOpenBytes || held > maxOpenBytes {
		t.Errorf("fonts of %d MiB were used, and %d MiB are held", total>>20, held>>20)
	}
	l.late.closeFonts()
	if held := heap() - before; held > 1<<20 {
		t.Errorf("%d MiB are held after closing them", held>>20)
	}
}

func TestConfiguredFamily(t *testing.T) {
	l := newFixture(t, "dejavu sans MONO", system.installed)
	if err := l.Err(); err != nil {
		t.Fatal(err)
	}
	face := l.Face(20)
	if want := image.Pt(12, 23); face.Cell != want {
		t.Errorf("cell = %v, want %v", face.Cell, want)
	}
	if same(l.glyph(face, "a", 0), l.glyph(l.EmbeddedFace(20), "a", 0)) {
		t.Error("it draws the embedded family")
	}
}

func TestNothingIsLostOutsideItsRow(t *testing.T) {
	for _, family := range []string{"", "DejaVu Sans Mono"} {
		l := newFixture(t, family, system.installed)
		for pixels := 9.0; pixels < 20; pixels++ {
			face := l.Face(pixels)
			for _, r := range "_gj|Åģ" {
				if g := l.glyph(face, string(r), 0); g.Rect.Empty() || g.Rect.Min.Y < 0 || g.Rect.Max.Y > face.Cell.Y {
					t.Errorf("%q of %q at %v pixels covers %v in a cell of %v", r, family, pixels, g.Rect, face.Cell)
				}
			}
		}
	}
}

func TestMissingStylesAreFaked(t *testing.T) {
	l := newFixture(t, "DejaVu Sans Mono", func() []systemFont {
		return slices.DeleteFunc(slices.Clone(system.installed()), func(f systemFont) bool { return f.distance(0) > 0 })
	})
	face := l.Face(26)
	regular := l.glyph(face, "I", 0)
	if ink(l.glyph(face, "I", Bold)) < ink(regular)*11/10 {
		t.Error("bold is no heavier")
	}
	if l.glyph(face, "I", Italic).Rect.Dx() <= regular.Rect.Dx() {
		t.Error("italic does not lean")
	}
}

func TestDamagedFontsArePassedOver(t *testing.T) {
	var fonts []systemFont
	for _, content := range []string{"", "not a font", "\x00\x01\x00\x00" + strings.Repeat("\x00", 64)} {
		file := filepath.Join(t.TempDir(), "font.ttf")
		if content != "" {
			if err := os.WriteFile(file, []byte(content), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		font := systemFont{rank: -1}
		font.Family, font.Location.File = "damaged", file
		font.Runes.Add('語')
		fonts = append(fonts, font)
		if _, err := findFamily("Damaged", []systemFont{font}); err == nil {
			t.Errorf("a family of %q was accepted", content)
		}
	}
	l := newFixture(t, "", func() []systemFont { return append(slices.Clone(fonts), system.installed()...) })
	if face := l.Face(13); same(l.glyph(face, "語", 0), face.size.missingGlyph(Wide)) {
		t.Error("the sound font was not reached")
	}
}

func TestIdeographsFollowTheLocale(t *testing.T) {
	var footprints []fontscan.Footprint
	for _, name := range []string{"lastresort", "notoserifcjkjp", "notosanscjktc", "notosanscjksc", "notosanscjkkr", "notosanscjkjp"} {
		footprints = append(footprints, fontscan.Footprint{Family: name})
	}
	for locale, want := range map[string]string{"C": "jp", "ja_JP.UTF-8": "jp", "zh_CN.UTF-8": "sc", "zh_TW": "tc", "ko_KR": "kr"} {
		if fonts := ranked(footprints, locale); fonts[0].Family != "notosanscjk"+want || len(fonts) != len(footprints)-1 {
			t.Errorf("%s: %s leads %d fonts", locale, fonts[0].Family, len(fonts))
		}
	}
}

func TestLigaturesAndFeatures(t *testing.T) {
	for _, c := range []struct {
		options       Options
		text, changed string
	}{
		{Options{Family: "Fira Code", Ligatures: true}, "a->b!=λ0", ".##.##.."},
		{Options{Family: "Fira Code", Ligatures: true, Features: []Feature{{"zero", 1}}}, "a->b0", ".##.#"},
		{Options{Family: "Fira Code", Features: []Feature{{"zero", 1}, {"cv01", 1}}}, "a->b0", "#...#"},
		{Options{Family: "Fira Code", Ligatures: true, Features: []Feature{{"calt", 0}}}, "a->b0", "....."},
		{Options{Family: "DejaVu Sans Mono", Ligatures: true, Features: []Feature{{"liga", 1}, {"dlig", 1}}}, "fifl語", "....."},
		{Options{Ligatures: true}, "a->b", ".##."},
	} {
		l := fixtureWith(t, c.options, system.installed)
		if err := l.Err(); err != nil {
			t.Fatal(err)
		}
		glyphs, changed := make([]*Glyph, len(c.changed)), []byte(strings.Repeat(".", len(c.changed)))
		l.Face(20).Shape(glyphs, []byte(c.text), 0)
		for i, g := range glyphs {
			if g != nil {
				changed[i] = '#'
			}
		}
		if string(changed) != c.changed {
			t.Errorf("%+v changes %s of %s, want %s", c.options, changed, c.text, c.changed)
		}
	}
}

func TestASecondLookFindsNothingTwice(t *testing.T) {
	if first, second := len(system.installed()), len(system.refresh()); first == 0 || second != first {
		t.Errorf("%d fonts became %d", first, second)
	}
}
