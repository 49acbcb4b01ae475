package testbed

import (
	"fmt"
	"image"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// DisplayOptions describe a display. The zero value is 1280x800 at scale 1
// with no window manager, where windows have no frame.
type DisplayOptions struct {
	Width, Height int
	Scale         float64
	WindowManager bool // run Openbox
	// Flags are further arguments of Xvfb, such as "-extension", "MIT-SHM" to go without that.
	Flags []string
}

// A Display is a private X server.
type Display struct {
	// Name is the value of DISPLAY.
	Name string

	t       T
	conn    *xgb.Conn
	root    xproto.Window
	size    image.Point
	managed bool
}

var silenceXGB = sync.OnceFunc(func() { xgb.Logger.SetOutput(io.Discard) })

// NewDisplay starts Xvfb.
func NewDisplay(t T, opts DisplayOptions) *Display {
	t.Helper()
	size := image.Pt(1280, 800)
	if opts.Width > 0 && opts.Height > 0 {
		size = image.Pt(opts.Width, opts.Height)
	}
	args := []string{"-displayfd", "3", "-nolisten", "tcp", "-noreset", "-screen", "0", fmt.Sprintf("%dx%dx24", size.X, size.Y)}
	number := startXvfb(t, append(args, opts.Flags...))
	silenceXGB()
	conn, err := xgb.NewConnDisplay(":" + number)
	check(t, err)
	t.Cleanup(conn.Close)
	d := &Display{Name: ":" + number, t: t, conn: conn, root: xproto.Setup(conn).DefaultScreen(conn).Root, size: size, managed: opts.WindowManager}
	if opts.Scale > 0 {
		resources := fmt.Sprintf("Xft.dpi:\t%g\n", 96*opts.Scale)
		check(t, xproto.ChangePropertyChecked(conn, xproto.PropModeReplace, d.root, xproto.AtomResourceManager,
			xproto.AtomString, 8, uint32(len(resources)), []byte(resources)).Check())
	}
	if opts.WindowManager {
		// Openbox runs its start-up command once it handles events.
		openbox := Start(t, d.withHome(d.Command("openbox", "--sm-disable", "--startup", "echo managing")))
		Eventually(t, "Openbox", func() bool { return strings.Contains(openbox.Log(), "managing") })
	}
	return d
}

func (d *Display) withHome(cmd *exec.Cmd) *exec.Cmd {
	cmd.Env = append(cmd.Env, "HOME="+TempDir(d.t))
	return cmd
}

// Command returns a command that runs on the display.
func (d *Display) Command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Env = []string{"DISPLAY=" + d.Name, "PATH=" + os.Getenv("PATH"), "LANG=C.UTF-8"}
	return cmd
}

// Xdotool runs xdotool and returns what it prints, trimmed.
func (d *Display) Xdotool(args ...string) string {
	d.t.Helper()
	return strings.TrimSpace(Output(d.t, d.Command("xdotool", args...)))
}

// Key presses and releases chords in xdotool's notation, such as "ctrl+shift+t".
func (d *Display) Key(chords ...string) {
	d.t.Helper()
	d.Xdotool(append([]string{"key", "--delay", "4"}, chords...)...)
}

// Type types text; a newline is the Return key.
func (d *Display) Type(text string) {
	d.t.Helper()
	d.Xdotool("type", "--delay", "4", "--", strings.ReplaceAll(text, "\n", "\r"))
}

// SetLayout switches the keyboard to a layout such as "de".
func (d *Display) SetLayout(layout string) {
	d.t.Helper()
	// The first made-up key replaces the server's keymap with its own device's.
	d.Key("Shift_L")
	Output(d.t, d.Command("setxkbmap", layout))
}

// Unfocus takes the keyboard away from every window.
func (d *Display) Unfocus() {
	d.t.Helper()
	other, err := xproto.NewWindowId(d.conn)
	check(d.t, err)
	xproto.CreateWindow(d.conn, 0, other, d.root, -2, -2, 1, 1, 0, xproto.WindowClassInputOnly, 0, xproto.CwOverrideRedirect, []uint32{1})
	xproto.MapWindow(d.conn, other)
	check(d.t, xproto.SetInputFocusChecked(d.conn, xproto.InputFocusNone, other, xproto.TimeCurrentTime).Check())
}

// Selection returns the text of "clipboard" or "primary", or "" if it has none.
func (d *Display) Selection(name string) string {
	out, _ := d.Command("xclip", "-out", "-selection", name).Output()
	return string(out)
}

// SetSelection puts text in "clipboard" or "primary".
func (d *Display) SetSelection(name, text string) {
	d.t.Helper()
	d.SetSelectionData(name, "UTF8_STRING", []byte(text))
}

// SetSelectionData offers data in one format, such as "image/png", and returns its owner.
func (d *Display) SetSelectionData(name, format string, data []byte) *Process {
	d.t.Helper()
	selection := d.atom(strings.ToUpper(name))
	owner := func() xproto.Window {
		reply, err := xproto.GetSelectionOwner(d.conn, selection).Reply()
		check(d.t, err)
		return reply.Owner
	}
	before := owner()
	cmd := d.Command("xclip", "-quiet", "-in", "-selection", name, "-target", format)
	cmd.Stdin = strings.NewReader(string(data))
	xclip := Start(d.t, cmd)
	Eventually(d.t, "xclip to own the selection", func() bool { now := owner(); return now != 0 && now != before })
	return xclip
}

// Screenshot returns the whole screen, without the pointer.
func (d *Display) Screenshot() Picture {
	d.t.Helper()
	return d.capture(image.Rectangle{Max: d.size})
}

func (d *Display) capture(r image.Rectangle) Picture {
	d.t.Helper()
	r = r.Intersect(image.Rectangle{Max: d.size})
	reply, err := xproto.GetImage(d.conn, xproto.ImageFormatZPixmap, xproto.Drawable(d.root),
		int16(r.Min.X), int16(r.Min.Y), uint16(r.Dx()), uint16(r.Dy()), 0xFFFFFF).Reply()
	check(d.t, err)
	pix := reply.Data
	for i := 0; i+3 < len(pix); i += 4 {
		pix[i], pix[i+2], pix[i+3] = pix[i+2], pix[i], 0xFF
	}
	return Picture{&image.RGBA{Pix: pix, Stride: 4 * r.Dx(), Rect: image.Rectangle{Max: r.Size()}}}
}

func (d *Display) atom(name string) xproto.Atom {
	d.t.Helper()
	reply, err := xproto.InternAtom(d.conn, false, uint16(len(name)), name).Reply()
	check(d.t, err)
	return reply.Atom
}

// property returns a window's property, or nil if either is missing.
func (d *Display) property(w xproto.Window, name string) []byte {
	reply, err := xproto.GetProperty(d.conn, false, w, d.atom(name), xproto.GetPropertyTypeAny, 0, 1<<20).Reply()
	if err != nil {
		return nil
	}
	return reply.Value
}

// find returns the visible windows of a process at or beneath w, the lowest first.
func (d *Display) find(w xproto.Window, pid int) (found []xproto.Window) {
	attributes, err := xproto.GetWindowAttributes(d.conn, w).Reply()
	if err != nil || attributes.MapState != xproto.MapStateViewable {
		return nil
	}
	if owner := d.property(w, "_NET_WM_PID"); len(owner) == 4 && int(xgb.Get32(owner)) == pid {
		return []xproto.Window{w}
	}
	tree, err := xproto.QueryTree(d.conn, w).Reply()
	if err != nil {
		return nil
	}
	for _, child := range tree.Children {
		found = append(found, d.find(child, pid)...)
	}
	return found
}
