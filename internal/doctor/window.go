package doctor

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"boringterminal/internal/desktop"
	"boringterminal/internal/font"
	"boringterminal/internal/paths"
)

func checkOpenGL(probe Probe) finding {
	renderer, err := probe()
	if err != nil {
		return fail(err.Error(), openGLRemedy)
	}
	return ok(renderer)
}

func checkFonts(family string) []finding {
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
		for timeout := time.After(patience); ; fonts.Collect() {
			if g := face.Glyph([]byte(cluster), font.Wide); g != nil {
				return *g
			}
			select {
			case <-woken:
			case <-timeout:
				return font.Glyph{}
			}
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
	return findings
}

func checkBadge() finding {
	if err := desktop.CheckBadge(); err != nil {
		return warn(err.Error(), "start from a desktop session, or set DBUS_SESSION_BUS_ADDRESS")
	}
	if runtime.GOOS == "darwin" {
		return ok("on the Dock icon")
	}
	if !hasDesktopEntry() {
		return warn("docks find the icon by its desktop entry, which is not installed", "install the package, or run make install")
	}
	return ok("sent over D-Bus; GNOME needs a dock such as Dash to Dock to show it")
}

func hasDesktopEntry() bool {
	dirs := cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(paths.Home(), ".local/share")) + ":" +
		cmp.Or(os.Getenv("XDG_DATA_DIRS"), "/usr/local/share:/usr/share")
	for dir := range strings.SplitSeq(dirs, ":") {
		if _, err := os.Stat(filepath.Join(dir, "applications", desktop.AppID+".desktop")); err == nil {
			return true
		}
	}
	return false
}
