//go:build linux

package e2e

import (
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"boringterminal/internal/config"
	"boringterminal/internal/sidebar"
	"boringterminal/internal/testbed"
	"boringterminal/internal/theme"
	"boringterminal/internal/vt/grid"
)

const cols, rows = 80, 24

var padding = config.Default().Padding

// Colours that only a test's program draws.
var (
	red   = color.RGBA{255, 0, 0, 255}
	green = color.RGBA{0, 255, 0, 255}
)

// printRed is a shell command that paints the rest of the line.
const printRed = `printf '\033[48;2;255;0;0m\033[K\033[m'`

func rgba(c grid.RGB) color.RGBA { return color.RGBA{c.R, c.G, c.B, 255} }

// A desk is one person's instance, display and window.
type desk struct {
	*testbed.Instance
	t       *testing.T
	display *testbed.Display
	bus     *testbed.Bus
	win     *testbed.Window
	cell    image.Point
}

func newDesk(t *testing.T) *desk {
	t.Parallel()
	d := &desk{Instance: testbed.NewInstance(t), t: t, display: testbed.NewDisplay(t, testbed.DisplayOptions{}), bus: testbed.NewBus(t)}
	d.UseBus(d.bus)
	return d
}

// launch opens the window at 80x24, and returns the focused session.
func (d *desk) launch(args ...string) int {
	d.t.Helper()
	d.win = d.Launch(d.display, append([]string{"--size", fmt.Sprintf("%dx%d", cols, rows)}, args...)...)
	if d.cell == (image.Point{}) {
		size := d.win.Bounds().Size()
		d.cell = image.Pt((size.X-sidebar.DefaultWidth-2*padding.X)/cols, (size.Y-2*padding.Y)/rows)
	}
	return d.Focused().ID
}

// shell opens the window on a shell, and waits for its prompt.
func (d *desk) shell() int {
	d.t.Helper()
	id := d.launch()
	d.AwaitText(id, "$")
	return id
}

// kill is kill -9 of the window.
func (d *desk) kill() {
	d.t.Helper()
	d.win.Kill()
	d.awaitFocus(0)
}

// script opens a background session that runs a shell script and then waits.
func (d *desk) script(title, script string) int {
	d.t.Helper()
	return d.Open("--title", title, "--", "sh", "-c", script+"\nexec cat")
}

// record opens the window on a program that prints setup and then writes its raw input to a file.
// It returns once the window shows it, and so knows the modes that it set.
func (d *desk) record(setup string) int {
	d.t.Helper()
	id := d.launch("-e", "sh", "-c", `stty raw -echo; printf "$0"'\033[24H'; `+printRed+`; exec cat >received`, setup)
	d.awaitColour(red)
	return id
}

// expect runs do, and waits until the recorder has received exactly want since the last expect.
func (d *desk) expect(want string, do func()) {
	d.t.Helper()
	before := len(d.file("received"))
	do()
	testbed.Await(d.t, "the program's input", strconv.Quote(want), func() string { return strconv.Quote(d.file("received")[before:]) })
}

func (d *desk) file(name string) string {
	data, _ := os.ReadFile(d.Home + "/" + name)
	return string(data)
}

// at returns a point in the left half of a cell of the terminal, counted from 0.
func (d *desk) at(col, row int) image.Point {
	return image.Pt(sidebar.DefaultWidth+padding.X+col*d.cell.X+1, padding.Y+row*d.cell.Y+d.cell.Y/2)
}

// sidebarRow returns the place of a row, counted from 0, in a sidebar without groups.
func sidebarRow(n int) image.Rectangle { return image.Rect(0, 8+46*n, sidebar.DefaultWidth, 8+46*n+44) }

func middle(r image.Rectangle) image.Point { return r.Min.Add(r.Max).Div(2) }

// mark names what a row of the sidebar shows.
func (d *desk) mark(row int) string {
	strip := sidebarRow(row)
	strip.Max.X = sidebar.MaxWidth
	picture := d.win.Screenshot().Crop(strip)
	switch count, box := picture.Find(testbed.Orange); {
	case count == 0:
		return "nothing"
	case picture.RGBAAt(middle(box).X, middle(box).Y) == testbed.Orange:
		return "a dot"
	}
	return "a ring"
}

func (d *desk) awaitMark(row int, want string) {
	d.t.Helper()
	testbed.Await(d.t, fmt.Sprint("the mark in row ", row), want, func() string { return d.mark(row) })
}

func (d *desk) awaitBadge(want int) {
	d.t.Helper()
	testbed.Await(d.t, "the badge", want, d.bus.Badge)
}

// awaitColour waits until the window shows a colour, and returns the box around it.
func (d *desk) awaitColour(c color.RGBA) (box image.Rectangle) {
	d.t.Helper()
	testbed.Eventually(d.t, fmt.Sprint("pixels of ", c), func() bool {
		_, box = d.win.Screenshot().Find(c)
		return !box.Empty()
	})
	return box
}

func (d *desk) awaitNoColour(c color.RGBA) {
	d.t.Helper()
	testbed.Await(d.t, fmt.Sprint("pixels of ", c), 0, func() int { return d.win.Screenshot().Count(c) })
}

// awaitCard waits until something floats over the terminal, or until nothing does.
func (d *desk) awaitCard(want bool) {
	d.t.Helper()
	area := image.Rectangle{Min: d.at(0, 0), Max: d.win.Bounds().Size()}
	testbed.Await(d.t, "a card over the terminal", want, func() bool { return d.win.Screenshot().Crop(area).Count(rgba(dark.Panel)) > 1000 })
}

// awaitFocus waits until that session, or with 0 none, is the focused one.
func (d *desk) awaitFocus(want int) {
	d.t.Helper()
	testbed.Await(d.t, "the focused session", want, func() int {
		list := d.List()
		if i := slices.IndexFunc(list, func(s testbed.Session) bool { return s.Focused }); i >= 0 {
			return list[i].ID
		}
		return 0
	})
}

// awaitTitles waits until the list is these titles, separated by spaces.
func (d *desk) awaitTitles(want string) {
	d.t.Helper()
	testbed.Await(d.t, "the titles", want, func() string {
		var titles []string
		for _, s := range d.List() {
			titles = append(titles, s.Title)
		}
		return strings.Join(titles, " ")
	})
}

func (d *desk) awaitSelection(name, want string) {
	d.t.Helper()
	testbed.Await(d.t, "the "+name+" selection", want, func() string { return d.display.Selection(name) })
}

func (d *desk) awaitOpened(want ...string) {
	d.t.Helper()
	testbed.Await(d.t, "what xdg-open was given", strings.Join(want, "\n"), func() string { return strings.Join(d.Opened(), "\n") })
}

// size returns a session's columns and rows.
func (d *desk) size(id int) image.Point {
	d.t.Helper()
	var list []struct{ ID, Cols, Rows int }
	if err := json.Unmarshal([]byte(d.Run("list", "--json")), &list); err != nil {
		d.t.Fatal(err)
	}
	for _, s := range list {
		if s.ID == id {
			return image.Pt(s.Cols, s.Rows)
		}
	}
	return image.Point{}
}

func (d *desk) awaitSize(id int, what string, ok func(size image.Point) bool) {
	d.t.Helper()
	testbed.Eventually(d.t, what, func() bool { return ok(d.size(id)) })
}

var dark, light = theme.Dark(), theme.Light()
