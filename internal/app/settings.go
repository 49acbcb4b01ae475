package app

import (
	"boringterminal/internal/config"
	"boringterminal/internal/font"
)

func (a *app) openFonts() {
	a.fonts, a.typesetter = font.Open(font.Options{Family: a.config.FontFamily, Wake: a.queue.wake}), nil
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
	a.applyKeys()
}

func (a *app) applyKeys() {
	a.desktop.SetMenus(a.ui.Keymap())
	a.keyboard.SetOptionAsAlt(a.config.OptionAsAlt.Left, a.config.OptionAsAlt.Right)
}
