//go:build linux

package e2e

import (
	"image"
	"os"
	"testing"

	"golang.org/x/image/font/gofont/gomono"

	"boringterminal/internal/testbed"
)

func TestANamedFontHasLigaturesUntilTheyAreSwitchedOff(t *testing.T) {
	d := newDesk(t)
	d.WriteConfig("font-family = Fira Code\n")
	// Each row has "!=" on red, but in the second a change of style that does not show keeps the two apart.
	d.launch("-e", "sh", "-c", `printf '\033[48;2;255;0;0m!=\033[m\n\033[48;2;255;0;0m!\033[5m=\033[m\n'; exec cat`)
	rowsDiffer := func() (differ, drawn bool) {
		shot := d.win.Screenshot()
		_, box := shot.Find(red)
		for y := box.Min.Y; y < box.Min.Y+box.Dy()/2; y++ {
			for x := box.Min.X; x < box.Max.X; x++ {
				differ = differ || shot.At(x, y) != shot.At(x, y+box.Dy()/2)
			}
		}
		return differ, box.Dy() > box.Dx()
	}
	testbed.Eventually(t, "the ligature", func() bool {
		differ, drawn := rowsDiffer()
		return drawn && differ
	})
	d.WriteConfig("font-family = Fira Code\nligatures = false\n")
	testbed.Eventually(t, "the plain characters", func() bool {
		differ, drawn := rowsDiffer()
		return drawn && !differ
	})
}

func TestAFontInstalledWhileTheWindowIsOpenIsTakenUp(t *testing.T) {
	d := newDesk(t)
	d.Setenv("XDG_DATA_HOME", d.Home+"/data")
	d.WriteConfig("font-family = Go Mono\n")
	id := d.shell()
	if err := os.MkdirAll(d.Home+"/data/fonts", 0o700); err != nil {
		t.Fatal(err)
	}
	testbed.WriteFile(t, d.Home+"/data/fonts/Go-Mono.ttf", string(gomono.TTF), 0o600)
	d.Send(id, "echo installed")
	d.awaitSize(id, "its shorter lines", func(s image.Point) bool { return s.Y > rows })
}

func TestPrintedTabsAreCopiedAsTabs(t *testing.T) {
	d := newDesk(t)
	id := d.launch("-e", "sh", "-c", `printf 'all:\n\tcc a.c\n'; exec cat`)
	d.AwaitText(id, "        cc a.c")
	d.win.Key("ctrl+shift+a", "ctrl+shift+c")
	testbed.Await(t, "the clipboard", "all:\n\tcc a.c", func() string { return d.display.Selection("clipboard") })
}
