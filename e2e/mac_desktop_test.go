//go:build linux

package e2e

import (
	"image"
	"strings"
	"testing"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"boringterminal/internal/testbed"
)

func TestFullScreen(t *testing.T) {
	t.Parallel()
	screen := image.Rect(0, 0, 1400, 900)
	in := testbed.NewInstance(t)
	display := testbed.NewDisplay(t, testbed.DisplayOptions{Width: screen.Dx(), Height: screen.Dy(), WindowManager: true})
	window := in.Launch(display, "--size", "60x20")
	size := window.Bounds().Size()
	display.Key("ctrl+shift+F11")
	testbed.Await(t, "the window's bounds", screen, window.Bounds)
	display.Key("ctrl+shift+F11")
	testbed.Await(t, "the window's size afterwards", size, func() image.Point { return window.Bounds().Size() })
}

func TestAHungClipboardManagerDoesNotStopAQuit(t *testing.T) {
	t.Parallel()
	in, display := testbed.NewInstance(t), testbed.NewDisplay(t, testbed.DisplayOptions{})
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	manager, err := xgb.NewConnDisplay(display.Name)
	must(err)
	defer manager.Close()
	const name = "CLIPBOARD_MANAGER"
	selection, err := xproto.InternAtom(manager, false, uint16(len(name)), name).Reply()
	must(err)
	owner, err := xproto.NewWindowId(manager)
	must(err)
	xproto.CreateWindow(manager, 0, owner, xproto.Setup(manager).DefaultScreen(manager).Root, 0, 0, 1, 1, 0, xproto.WindowClassInputOnly, 0, 0, nil)
	must(xproto.SetSelectionOwnerChecked(manager, owner, selection.Atom, xproto.TimeCurrentTime).Check())

	window := in.Launch(display, "-e", "echo copied; cat")
	in.AwaitText(in.Focused().ID, "copied")
	testbed.Eventually(t, "the copy", func() bool {
		display.Key("ctrl+shift+a", "ctrl+shift+c")
		return strings.Contains(display.Selection("clipboard"), "copied")
	})
	window.Close()
	if code := window.Wait(); code != 0 {
		t.Errorf("the window ended with %d", code)
	}
}
