//go:build linux

package e2e

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"os"
	"strings"
	"testing"

	"boringterminal/internal/testbed"
)

// keys presses keys, and expects their bytes.
func (d *desk) keys(want string, chords ...string) {
	d.t.Helper()
	d.expect(want, func() { d.win.Key(chords...) })
}

// X keycodes, which name a key's place whatever the layout.
const (
	placeQ, placeE, placeY, placeC = "24", "26", "29", "54"
	placeEquals, placeSemicolon    = "21", "47"
	placeT, placeCapsLock          = "28", "66"
)

func TestKeysUS(t *testing.T) {
	d := newDesk(t)
	d.record("")
	d.keys("aA1!\r\t\x7f\x1b ", "a", "shift+a", "1", "shift+1", "Return", "Tab", "BackSpace", "Escape", "space")
	d.keys("\x01\x1ba\x1b\x01\x00\x1b[Z", "ctrl+a", "alt+a", "ctrl+alt+a", "ctrl+space", "shift+Tab")
	d.keys("\x1b[A\x1b[1;5C\x1b[H\x1b[3~\x1bOP\x1b[15;2~", "Up", "ctrl+Right", "Home", "Delete", "F1", "shift+F5")
	d.keys("x", "ctrl+shift+0", "shift+Prior", "x") // shortcuts send nothing

	testbed.Output(t, d.display.Command("setxkbmap", "-option", "caps:escape"))
	d.keys("\x1b", placeCapsLock)
}

func TestKeysKitty(t *testing.T) {
	d := newDesk(t)
	d.record(`\033[>3u`)
	d.keys("\x1b[27u\x1b[27;1:3u", "Escape")
	d.keys("\x1b[13;2u", "shift+Return")
	// A shortcut's release must not reach a program that never saw its press.
	d.keys("a\x1b[97;1:3u", "ctrl+shift+0", "a")
}

func TestKeysGerman(t *testing.T) {
	d := newDesk(t)
	d.display.SetLayout("de")
	d.record("")
	d.keys("zö", placeY, placeSemicolon)
	d.keys("\x1a", "ctrl+"+placeY)
	d.keys("@", "ISO_Level3_Shift+"+placeQ)
	d.keys("é", placeEquals, placeE) // a dead key
}

func TestKeysRussian(t *testing.T) {
	d := newDesk(t)
	d.display.SetLayout("ru")
	id := d.record("")
	d.keys("сС", placeC, "shift+"+placeC)
	d.keys("\x03", "ctrl+"+placeC)
	d.win.Key("ctrl+shift+" + placeT)
	d.awaitFocus(id + 1)
}

func TestMouseReports(t *testing.T) {
	d := newDesk(t)
	d.record(`hello world\033[?1002h\033[?1006h`)
	d.expect("\x1b[<0;5;3M\x1b[<0;5;3m", func() { d.win.Click(d.at(4, 2)) })
	d.expect("\x1b[<2;5;3M\x1b[<2;5;3m", func() { d.win.Move(d.at(4, 2), "click", "3") })
	d.expect("\x1b[<0;11;6M\x1b[<32;13;7M\x1b[<32;15;8M\x1b[<0;15;8m", func() { d.win.Drag(d.at(10, 5), d.at(14, 7)) })
	d.expect("\x1b[<64;1;1M\x1b[<65;1;1M", func() { d.win.Move(d.at(0, 0), "click", "4", "click", "5") })

	d.expect("x", func() {
		d.win.Xdotool("keydown", "shift")
		d.win.Drag(d.at(6, 0), d.at(11, 0))
		d.win.Xdotool("keyup", "shift", "key", "x")
	})
	d.awaitSelection("primary", "world")
}

func TestWheelScrollsHistoryOrSendsArrows(t *testing.T) {
	d := newDesk(t)
	id := d.launch("-e", "sh", "-c", printRed+`; seq 26; read x; stty raw -echo
		printf '\033[?1049h\033[?1007h\033[48;2;0;255;0m\033[K'; exec cat >received`)
	d.AwaitText(id, "26")
	d.awaitNoColour(red)
	d.win.Move(d.at(3, 3), "click", "4")
	if box := d.awaitColour(red); box.Min.Y != d.at(0, 0).Y-d.cell.Y/2 {
		t.Errorf("one notch put the first line at %v", box)
	}
	d.win.Key("Return")
	d.awaitColour(green)
	d.expect("\x1b[B\x1b[B\x1b[B", func() { d.win.Move(d.at(3, 3), "click", "5") })
	d.keys("\x1b[5;2~", "shift+Prior")
}

func TestSelection(t *testing.T) {
	d := newDesk(t)
	long := strings.Repeat("0123456789", 9)
	d.record(`top\r\n` + strings.Repeat(`\r\n`, 30) + `\033[Halpha beta 日本語\r\ngamma delta\r\n` + long)

	d.win.Drag(d.at(2, 0), d.at(5, 1))
	d.awaitSelection("primary", "pha beta 日本語\ngamma")
	d.awaitColour(rgba(dark.Selection))
	d.win.Move(d.at(7, 1), "click", "--repeat", "2", "--delay", "1", "1")
	d.awaitSelection("primary", "delta")
	d.expect("delta", func() { d.win.Move(d.at(40, 10), "click", "2") })

	d.win.Move(d.at(3, 3), "click", "--repeat", "3", "--delay", "1", "1")
	d.win.Key("ctrl+shift+c")
	testbed.Await(t, "the clipboard", long, func() string { return strings.TrimSuffix(d.display.Selection("clipboard"), "\n") })

	d.win.Xdotool("keydown", "alt")
	d.win.Drag(d.at(1, 0), d.at(4, 1))
	d.win.Xdotool("keyup", "alt")
	d.awaitSelection("primary", "lph\namm")

	// Held above the top, a drag scrolls into history.
	d.win.Move(d.at(5, 0), "mousedown", "1")
	d.win.Move(d.at(0, 0).Sub(image.Pt(0, d.cell.Y/2+4)))
	d.awaitNoColour(red)
	d.win.Key("ctrl+shift+Home")
	d.win.Move(d.at(0, 0), "mouseup", "1")
	d.awaitSelection("primary", "top"+strings.Repeat("\n", 8)+"alpha")
}

func TestPasteAsksAboutLines(t *testing.T) {
	d := newDesk(t)
	d.record("")
	d.display.SetSelection("clipboard", "one")
	d.keys("one\r", "ctrl+shift+v", "Return")

	d.display.SetSelection("clipboard", "two\nlines")
	d.keys("x", "ctrl+shift+v", "Escape", "x")
	d.keys("two\rlines", "shift+Insert", "Return")
}

func TestBracketedPaste(t *testing.T) {
	d := newDesk(t)
	d.record(`\033[?2004h`)
	d.display.SetSelection("clipboard", "a\x1b[201~\nb")
	const first = "\x1b[200~a[201~\rb\x1b[201~"
	d.keys(first, "ctrl+shift+v")

	big := strings.Repeat("0123456789", 1<<20)
	d.display.SetSelection("clipboard", big)
	d.win.Key("ctrl+shift+v", "x")
	want := first + "\x1b[200~" + big + "\x1b[201~x"
	testbed.Await(t, "the bytes received", len(want), func() int { return len(d.file("received")) })
	if d.file("received") != want {
		t.Error("the 10 MiB paste arrived changed")
	}
}

func TestPastedImageBecomesAPath(t *testing.T) {
	d := newDesk(t)
	d.record("")
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 3, 3))); err != nil {
		t.Fatal(err)
	}
	d.display.SetSelectionData("clipboard", "image/png", picture.Bytes())
	d.win.Key("ctrl+shift+v")
	testbed.Eventually(t, "a path", func() bool { return strings.HasSuffix(d.file("received"), ".png ") })
	if data, err := os.ReadFile(strings.TrimSpace(d.file("received"))); err != nil || !bytes.Equal(data, picture.Bytes()) {
		t.Errorf("the pasted path does not hold the image: %v", err)
	}
}

func TestProgramWritesTheClipboard(t *testing.T) {
	d := newDesk(t)
	d.launch("-e", "sh", "-c", `read x; printf '\033]52;c;5pel5pys6Kqe\a'; exec cat`)
	d.win.Key("Return")
	d.awaitSelection("clipboard", "日本語")
}

func TestImageSurvivesTheWindow(t *testing.T) {
	d := newDesk(t)
	pixels := base64.StdEncoding.EncodeToString(bytes.Repeat([]byte{0, 255, 0}, 20*30))
	d.record(fmt.Sprintf(`\033[3;5H\033_Ga=T,q=2,f=24,s=20,v=30;%s\033\\`, pixels))
	corner := d.at(4, 2).Sub(image.Pt(1, d.cell.Y/2))
	want := image.Rect(0, 0, 20, 30).Add(corner)
	if box := d.awaitColour(green); box != want {
		t.Fatalf("the image is at %v, want %v", box, want)
	}
	d.kill()
	d.launch()
	if box := d.awaitColour(green); box != want {
		t.Errorf("in a new window the image is at %v, want %v", box, want)
	}
}

func TestLinks(t *testing.T) {
	d := newDesk(t)
	testbed.WriteFile(t, d.Home+"/main.go", "package main\n", 0o600)
	wrapped := "https://example.test/" + strings.Repeat("long/", 15) + "end"
	osc8 := func(uri, text string) string { return `\033]8;;` + uri + `\a` + text + `\033]8;;\a\r\n` }
	d.record(osc8("https://example.test/a;b", "good") + osc8("no scheme", "malformed") + osc8("other:thing", "asks") +
		"see " + wrapped + `.\r\nmain.go:7: missing.go:7:`)
	click := func(col, row int) { d.win.Move(d.at(col, row), "keydown", "ctrl", "click", "1", "keyup", "ctrl") }

	d.win.Click(d.at(1, 0)) // opens nothing without the modifier
	text := image.Rectangle{Min: d.at(-1, -1), Max: d.at(20, 1)}
	before := d.win.Screenshot().Crop(text)
	d.win.Move(d.at(2, 0), "keydown", "ctrl")
	testbed.Await(t, "the width of the underline", 4*d.cell.X, func() int { return d.win.Screenshot().Crop(text).Diff(before).Dx() })
	d.awaitCard(true) // the target
	d.win.Xdotool("click", "1", "keyup", "ctrl")
	want := []string{"https://example.test/a;b"}
	d.awaitOpened(want...)
	d.awaitCard(false)

	click(1, 2)
	d.awaitCard(true)
	d.win.Key("Return") // Cancel is the default
	d.awaitCard(false)
	click(1, 1)
	d.awaitCard(true) // the refusal
	click(14, 5)
	click(3, 4)
	want = append(want, wrapped)
	d.awaitOpened(want...)
	click(2, 5)
	want = append(want, "file://"+d.Home+"/main.go")
	d.awaitOpened(want...)
	click(1, 2)
	d.win.Key("Tab", "Return")
	d.awaitOpened(append(want, "other:thing")...)
}
