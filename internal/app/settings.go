package app

import (
	"boringterminal/internal/config"
	"boringterminal/internal/font"
	"boringterminal/internal/render"
)

func (a *app) openFonts() {
	a.fonts = font.Open(font.Options{Family: a.config.FontFamily, Wake: a.queue.wake})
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

// checkFonts reports a configured family that was not found, once.
func (a *app) checkFonts() {
	if err := a.fonts.Err(); (err == nil) != (a.fontErr == nil) || err != nil && err.Error() != a.fontErr.Error() {
		a.fontErr = err
		a.ui.Warn("font", err)
	}
}

// reconfigure applies the config file after it has been saved.
func (a *app) reconfigure(cfg config.Config, problems []config.Problem) {
	family := a.config.FontFamily
	if a.config = cfg; cfg.FontFamily != family {
		defer a.fonts.Close()
		a.openFonts()
	}
	a.ui.Configure(cfg, problems)
	a.desktop.SetMenus(a.ui.Keymap())
}
