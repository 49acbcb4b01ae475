package doctor

import (
	"bytes"
	"errors"
	"time"

	"boringterminal/internal/desktop"
	"boringterminal/internal/disk"
	"boringterminal/internal/font"
)

func checkOpenGL(probe Probe) finding {
	renderer, err := probe()
	if err != nil {
		return fail(err.Error(), openGLRemedy)
	}
	return ok(renderer)
}

// within returns what check finds, or else late once patience has passed.
func within(patience time.Duration, check func() []finding, late finding) []finding {
	found := make(chan []finding, 1)
	go func() { found <- check() }()
	select {
	case findings := <-found:
		return findings
	case <-time.After(patience):
		return []finding{late}
	}
}

// fontPatience is a little over the window's own for a configured font, whose failure says more.
const fontPatience = 12 * time.Second

func checkFonts(family string) []finding {
	_ = disk.LeaveFolder() // at which the search would look
	return within(fontPatience, func() []finding { return findFonts(family) },
		fail("the font folders do not answer", "mend the mount that holds your home or ~/.local/share/fonts"))
}

func findFonts(family string) []finding {
	woken := make(chan struct{}, 1)
	fonts := font.Open(font.Options{Family: family, Wake: func() {
		select {
		case woken <- struct{}{}:
		default:
		}
	}})
	defer fonts.Close()
	face := fonts.Face(16)
	glyph := func(cluster string) font.Glyph {
		for ; ; fonts.Collect() {
			if g := face.Glyph([]byte(cluster), font.Wide); g != nil {
				return *g
			}
			<-woken
		}
	}

	findings := []finding{ok("the embedded font")}
	if err := fonts.Err(); err != nil {
		findings[0] = fail(err.Error(), "install the font, or change font-family in the config file")
	} else if family != "" {
		findings[0] = ok(family)
	}
	// Characters that no font has are all drawn alike.
	if bytes.Equal(glyph("日").Pix, glyph("語").Pix) {
		findings = append(findings, warn("no font has Chinese and Japanese", "install one, such as fonts-noto-cjk"))
	}
	if !glyph("😀").Color {
		findings = append(findings, warn("no font has colour emoji", "install one, such as fonts-noto-color-emoji"))
	}
	if !font.HasIcons(family) {
		findings = append(findings, warn("no font has the Nerd Font icons that some prompts and editors print", "install Symbols Nerd Font, from nerdfonts.com"))
	}
	return findings
}

func checkBadge() finding {
	const instead = ", so the window's title carries the count"
	switch err := desktop.CheckBadge(); {
	case errors.Is(err, desktop.ErrNoEntry):
		return warn(err.Error()+instead, "install the package, or run make install")
	case errors.Is(err, desktop.ErrNoDock):
		return warn(err.Error()+instead, "for a badge, use a dock such as KDE's, or Dash to Dock in GNOME")
	case err != nil:
		return warn(err.Error()+instead, "start from a desktop session, or set DBUS_SESSION_BUS_ADDRESS")
	}
	return ok("on the dock's icon")
}
