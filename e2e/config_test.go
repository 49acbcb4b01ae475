//go:build linux

package e2e

import (
	"image/color"
	"strings"
	"testing"

	"boringterminal/internal/testbed"
)

func TestAConfigSlipCutsNoHistory(t *testing.T) {
	t.Parallel()
	in := testbed.NewInstance(t)
	in.WriteConfig("scrollback = 30000\n")
	id := in.Open("--", "sh", "-c", "seq 20000; exec cat")
	in.AwaitText(id, "20000")
	lines := func() int { return strings.Count(in.Run("get", "1", "--history"), "\n") }
	want := lines()
	for _, slip := range []string{"scrollback = 30k\n", "scrolback = 30000\n", "", "scrollback = 3"} {
		in.WriteConfig(slip)
		in.Open("--", "true") // which reads the file
		if got := lines(); got != want {
			t.Fatalf("%q left %d of %d lines", slip, got, want)
		}
	}
	in.WriteConfig("theme = dark\n")
	testbed.Eventually(t, "the default to return", func() bool { return lines() < 11000 })
}

func TestAnotherTerminalsThemeIsListedAndDrawn(t *testing.T) {
	d := newDesk(t)
	d.Setenv("XDG_CONFIG_HOME", d.Home+"/.config")
	testbed.WriteFile(t, d.Home+"/.config/kitty/themes/Test_Plum.conf", "background #301030\nforeground #eeeeee\ncolor2 #12ab34\n", 0o600)
	if list := d.Run("themes"); !strings.Contains(list, "Test_Plum") || !strings.Contains(list, "boring-paper") {
		t.Errorf("the themes are:\n%s", list)
	}
	d.record(`\033[42m  \033[m`)
	d.WriteConfig("theme = test plum\n")
	plum := color.RGBA{0x30, 0x10, 0x30, 255}
	d.awaitColour(plum)
	d.awaitColour(color.RGBA{0x12, 0xab, 0x34, 255})

	// A file that is no theme changes nothing, while the next line applies.
	d.WriteConfig("theme = ~/received\ncolor-2 = #0f0\n")
	d.awaitColour(green)
	d.awaitColour(plum)
}

func TestKeysOfTheUsersOwn(t *testing.T) {
	d := newDesk(t)
	d.WriteConfig("send-shift+enter = \"é \\e\\r\"\nopen-f6 = sh -c 'echo \"opened $0\"; exec cat' 'a b'\n")
	id := d.record(`\033[?2004h\033[>1u`)
	d.keys("é \x1b\r", "shift+Return")
	d.win.Key("F6")
	d.awaitFocus(id + 1)
	d.AwaitText(id+1, "opened a b")
}
