//go:build linux && !wayland

package window

import (
	"image"
	"runtime"
	"strings"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"boringterminal/internal/testbed"
)

// An X error would end the process.
func TestPastingElsewhereCannotEndTheWindow(t *testing.T) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	display := testbed.NewDisplay(t, testbed.DisplayOptions{Width: 64, Height: 64})
	t.Setenv("DISPLAY", display.Name)
	check(Init())
	defer glfw.Terminate()
	_, err := createWindow(image.Pt(64, 64))
	check(err)
	paste := func() string {
		text := make(chan string, 1)
		go func() { text <- display.Selection("primary") }()
		testbed.Eventually(t, "the paste", func() bool { glfw.PollEvents(); return len(text) > 0 })
		return <-text
	}

	// A program asks for the selection, and is gone before the answer.
	setPrimary("first")
	conn, err := xgb.NewConnDisplay(display.Name)
	check(err)
	defer conn.Close()
	asker, err := xproto.NewWindowId(conn)
	check(err)
	xproto.CreateWindow(conn, 0, asker, xproto.Setup(conn).DefaultScreen(conn).Root, 0, 0, 1, 1, 0, xproto.WindowClassInputOnly, 0, 0, nil)
	xproto.ConvertSelection(conn, asker, xproto.AtomPrimary, xproto.AtomString, xproto.AtomString, xproto.TimeCurrentTime)
	check(xproto.DestroyWindowChecked(conn, asker).Check())
	if got := paste(); got != "first" {
		t.Errorf("after a program left, the selection is %q", got)
	}

	// The text is as long as the server takes in one request, and then longer.
	longest := strings.Repeat("x", maxCopy())
	check(Copy(longest, true))
	if Copy(longest+"y", true) == nil {
		t.Error("a text over the limit was taken")
	}
	if got := paste(); got != longest {
		t.Errorf("pasted %d of %d bytes", len(got), len(longest))
	}
}
