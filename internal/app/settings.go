package app

import (
	"strings"

	"github.com/go-text/typesetting/harfbuzz"

	"boringterminal/internal/config"
	"boringterminal/internal/font"
	"boringterminal/internal/render"
)

// fontSettings are those that a font.Library is opened with.
type fontSettings struct {
	family, features string
	ligatures        bool
	lineHeight       float64
}

func fontsOf(c config.Config) fontSettings {
	return fontSettings{c.FontFamily, c.FontFeatures, c.Ligatures(), c.LineHeight}
}

func (a *app) openFonts() {
	s := fontsOf(a.config)
	var features []font.Feature
	for word := range strings.FieldsSeq(s.features) {
		if f, err := harfbuzz.ParseFeature(word); err == nil { // the config file has reported any other
			features = append(features, font.Feature{Tag: f.Tag.String(), Value: f.Value})
		}
	}
	a.fonts = font.Open(font.Options{Family: s.family, Features: features, Ligatures: s.ligatures, LineHeight: s.lineHeight, Wake: a.queue.wake})
	a.typesetters = map[[2]float64]*render.Typesetter{}
}

// typesetter lets windows of one font size and scale share their glyphs.
func (a *app) typesetter(points, scale float64) *render.Typesetter {
	at := [2]float64{points, scale}
	if a.typesetters[at] == nil {
		if len(a.typesetters) > len(a.windows) { // some are from zooming, and no longer used
			clear(a.typesetters)
		}
		a.typesetters[at] = render.NewTypesetter(a.fonts, points, scale)
	}
	return a.typesetters[at]
}

// checkFonts takes up fonts that have been installed, and reports a configured family that was not found, once.
func (a *app) checkFonts() {
	if a.fonts.Stale() {
		defer a.fonts.Close()
		a.openFonts()
		a.ui.Restyle()
	}
	if err := a.fonts.Err(); (err == nil) != (a.fontErr == nil) || err != nil && err.Error() != a.fontErr.Error() {
		a.fontErr = err
		a.ui.Notices().Warn("font", err)
	}
}

// reconfigure applies the config file after it has been saved.
func (a *app) reconfigure(cfg config.Config, problems []config.Problem) {
	before := fontsOf(a.config)
	a.config = cfg
	if fontsOf(cfg) != before {
		defer a.fonts.Close()
		a.openFonts()
	}
	a.ui.Configure(cfg, problems)
	a.desktop.SetMenus(a.ui.Keymap())
}
