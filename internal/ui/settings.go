package ui

import (
	"fmt"
	"time"

	"boringterminal/internal/config"
	"boringterminal/internal/wire"
)

// maxProblems are listed in the notice about the config file; the rest are counted.
const maxProblems = 6

// Configure applies the config file. Its problems stay on show until it is read without them.
func (w *Window) Configure(cfg config.Config, problems []config.Problem) {
	w.config, w.look.Keys = cfg, cfg.Keymap(w.system)
	w.recolor()
	w.typeset()

	if cfg.Shell != w.badShell {
		w.notices.Withdraw("shell")
	}
	w.notices.Withdraw("config")
	var lines []string
	for _, p := range problems[:min(len(problems), maxProblems)] {
		lines = append(lines, p.String())
	}
	if more := len(problems) - maxProblems; more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", more))
	}
	if len(lines) > 0 {
		w.notices.Show("config", time.Time{}, lines...)
	}
}

// SetSystemDark takes the system's choice of light or dark. Until it is known, it is dark.
func (w *Window) SetSystemDark(dark bool) {
	w.systemDark = dark
	w.recolor()
}

// SetScale takes the display's pixels to a point.
func (w *Window) SetScale(scale float64) {
	if scale != w.look.Scale {
		w.look.Scale = scale
		w.typeset()
	}
}

func (w *Window) recolor() {
	w.look.Theme = w.config.Colors(w.systemDark)
	if theme := (wire.Theme{Palette: w.look.Palette, Dark: w.look.Dark}); theme != w.theme {
		w.theme = theme
		w.roster.SetTheme(theme)
	}
}

func (w *Window) typeset() {
	w.cell, w.look.Measurer = w.host.Typeset(w.fontSize(w.layout.Zoom), w.look.Scale)
}

func (w *Window) fontSize(zoom int) float64 {
	return min(max(w.config.FontSize+float64(zoom), config.MinFontSize), config.MaxFontSize)
}

// zoom stops counting at the limits, so that one step back always shows.
func (w *Window) zoom(to int) {
	if to == 0 || w.fontSize(to) != w.fontSize(w.layout.Zoom) {
		w.layout.Zoom = to
		w.typeset()
	}
}
