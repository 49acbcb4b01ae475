package desktop

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/godbus/dbus/v5"
	"github.com/jezek/xgb/xproto"

	"boringterminal/internal/desktop/sessionbus"
	"boringterminal/internal/testbed"
)

// start returns an attached Desktop on the bus at address, which may be "".
func start(t *testing.T, address string, h Handlers) *Desktop {
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", address)
	t.Setenv("XDG_RUNTIME_DIR", t.TempDir())
	d := New(h)
	d.Attach(0)
	t.Cleanup(d.Close)
	return d
}

func TestBadge(t *testing.T) {
	bus := testbed.NewBus(t)
	d := start(t, bus.Address, Handlers{})
	for _, count := range []int{3, 0, 12} {
		d.SetBadge(count)
		testbed.Await(t, "the badge", count, bus.Badge)
	}
}

func TestBadgeIsShownOnlyByADockThatKnowsOurIcon(t *testing.T) {
	data := t.TempDir()
	t.Setenv("XDG_DATA_HOME", data)
	t.Setenv("XDG_DATA_DIRS", data)
	watch := func(address string) func() string {
		heard := "nothing"
		d := start(t, address, Handlers{BadgeShown: func(shown bool) { heard = strconv.FormatBool(shown) }})
		return func() string { d.Dispatch(); return heard }
	}
	expect := func(when string, heard func() string, missing error) {
		t.Helper()
		testbed.Await(t, "BadgeShown "+when, strconv.FormatBool(missing == nil), heard)
		if err := CheckBadge(); !errors.Is(err, missing) {
			t.Errorf("CheckBadge %s = %v, want %v", when, err, missing)
		}
	}
	expect("with no bus", watch(""), sessionbus.ErrNoBus)

	bus := testbed.NewBus(t)
	heard := watch(bus.Address)
	expect("with no desktop entry", heard, ErrNoEntry)
	testbed.WriteFile(t, data+"/applications/boringterminal.desktop", "", 0o600)
	expect("with no dock", heard, ErrNoDock)
	dock := bus.Connect()
	if _, err := dock.RequestName(dockName, dbus.NameFlagDoNotQueue); err != nil {
		t.Fatal(err)
	}
	expect("once a dock has started", heard, nil)
	expect("in a window that opens later", watch(bus.Address), nil)
	dock.Close()
	expect("once the dock has gone", heard, ErrNoDock)
}

func TestBadgeIsRepeatedForANewDock(t *testing.T) {
	bus := testbed.NewBus(t)
	start(t, bus.Address, Handlers{}).SetBadge(3)
	testbed.Await(t, "the badge", 3, bus.Badge)

	dock, signals := bus.Connect(), make(chan *dbus.Signal, 16)
	dock.Signal(signals)
	if err := dock.AddMatchSignal(dbus.WithMatchInterface("com.canonical.Unity.LauncherEntry")); err != nil {
		t.Fatal(err)
	}
	if _, err := dock.RequestName("com.canonical.Unity", dbus.NameFlagDoNotQueue); err != nil {
		t.Fatal(err)
	}
	testbed.Await(t, "the new dock's badge", 3, func() (count int64) {
		var app string
		var properties map[string]dbus.Variant
		if len(signals) > 0 && dbus.Store((<-signals).Body, &app, &properties) == nil {
			count, _ = properties["count"].Value().(int64)
		}
		return count
	})
}

func TestStoppedBusBlocksNothing(t *testing.T) {
	bus := testbed.NewBus(t)
	d := start(t, bus.Address, Handlers{})
	d.SetBadge(1)
	testbed.Await(t, "the badge", 1, bus.Badge)
	bus.Signal(syscall.SIGSTOP)
	for count := range 100_001 {
		d.SetBadge(count)
	}
	bus.Signal(syscall.SIGCONT)
	testbed.Await(t, "the badge", 100_000, bus.Badge)
}

func TestNoBusIsNeverLaunched(t *testing.T) {
	bin := t.TempDir()
	testbed.WriteFile(t, bin+"/dbus-launch", "#!/bin/sh\n: >\"$0.ran\"\n", 0o700)
	t.Setenv("PATH", bin)
	start(t, "autolaunch:", Handlers{}).SetBadge(1)
	if err := CheckBadge(); err == nil || !strings.Contains(err.Error(), "no D-Bus session bus") {
		t.Errorf("CheckBadge = %v", err)
	}
	if _, err := os.Stat(bin + "/dbus-launch.ran"); err == nil {
		t.Error("dbus-launch was run")
	}
}

func TestAppearanceFollowsThePortal(t *testing.T) {
	bus := testbed.NewBus(t)
	bus.SetDark(true)
	var heard Appearance
	d := start(t, bus.Address, Handlers{Appearance: func(a Appearance) { heard = a }})
	current := func() Appearance { d.Dispatch(); return heard }
	testbed.Await(t, "the first appearance", Dark, current)
	bus.SetDark(false)
	testbed.Await(t, "the changed appearance", Light, current)
}

func TestOpen(t *testing.T) {
	bin := t.TempDir()
	t.Setenv("PATH", bin)
	var notice string
	d := start(t, "", Handlers{Notice: func(s string) { notice = s }})
	awaitNotice := func(want string) {
		t.Helper()
		testbed.Await(t, "the notice", want, func() string { d.Dispatch(); return notice })
	}

	d.Open("https://example.com/")
	awaitNotice("cannot open that: xdg-open is missing; install xdg-utils")

	testbed.WriteFile(t, bin+"/xdg-open", "#!/bin/sh\nprintf '[%s]' \"$@\" >>\"$0.log\"\nexit 3\n", 0o700)
	d.Open("--version")
	awaitNotice("cannot open that: it is neither a URI nor an absolute path")

	const uri = "https://example.com/a b;$(c)'"
	d.Open(uri)
	awaitNotice("cannot open that: xdg-open: exit status 3")
	if log, _ := os.ReadFile(bin + "/xdg-open.log"); string(log) != "["+uri+"]" {
		t.Errorf("xdg-open was given %s", log)
	}
}

func TestPasteImage(t *testing.T) {
	display := testbed.NewDisplay(t, testbed.DisplayOptions{Width: 64, Height: 64})
	t.Setenv("DISPLAY", display.Name)
	t.Setenv("TMPDIR", t.TempDir())
	d := start(t, "", Handlers{})
	paste := func() (path string, err error) {
		done := false
		d.PasteImage(func(p string, e error) { path, err, done = p, e, true })
		testbed.Eventually(t, "the paste", func() bool { d.Dispatch(); return done })
		return path, err
	}

	if _, err := paste(); !errors.Is(err, ErrNoImage) {
		t.Errorf("an empty clipboard gives %v", err)
	}
	display.SetSelection("clipboard", "text")
	if _, err := paste(); !errors.Is(err, ErrNoImage) {
		t.Errorf("text gives %v", err)
	}
	for _, c := range []struct {
		format, ext string
		size        int
	}{{"image/jpeg", ".jpg", 1001}, {"image/png", ".png", 5<<20 + 1}} { // the second comes in pieces
		want := make([]byte, c.size)
		_, _ = rand.NewChaCha8([32]byte{}).Read(want)
		display.SetSelectionData("clipboard", c.format, want)
		path, err := paste()
		if err != nil {
			t.Fatal(err)
		}
		got, _ := os.ReadFile(path)
		info, err := os.Stat(path)
		if err != nil || !bytes.Equal(got, want) || info.Mode() != 0o600 || filepath.Ext(path) != c.ext {
			t.Errorf("%s: %s has %d of %d bytes, %v, %v", c.format, path, len(got), len(want), info, err)
		}
	}
	display.SetSelectionData("clipboard", "image/png", make([]byte, maxPasteBytes+1))
	if _, err := paste(); !errors.Is(err, errTooLarge) {
		t.Errorf("a huge image gives %v", err)
	}
}

func TestReadText(t *testing.T) {
	display := testbed.NewDisplay(t, testbed.DisplayOptions{Width: 64, Height: 64})
	t.Setenv("DISPLAY", display.Name)
	d := start(t, "", Handlers{})
	read := func(primary bool) (text string, err error) {
		done := false
		d.ReadText(primary, func(s string, e error) { text, err, done = s, e, true })
		testbed.Eventually(t, "the text", func() bool { d.Dispatch(); return done })
		return text, err
	}
	expect := func(primary bool, want string) {
		t.Helper()
		if got, err := read(primary); got != want || err != nil {
			t.Errorf("got %.20q (%d bytes) and %v, want %.20q", got, len(got), err, want)
		}
	}

	expect(false, "")
	large := strings.Repeat("日本語\n", 1<<20)
	display.SetSelection("clipboard", large)
	display.SetSelectionData("primary", "STRING", []byte("caf\xe9"))
	expect(false, large)
	expect(true, "café")
	owner := display.SetSelectionData("clipboard", "image/png", []byte("\x89PNG"))
	expect(false, "")

	owner.Signal(syscall.SIGSTOP)
	if _, err := read(false); err == nil || !strings.Contains(err.Error(), "does not answer") {
		t.Errorf("a hung owner gives %v", err)
	}
}

func TestOnThisWorkspace(t *testing.T) {
	display := testbed.NewDisplay(t, testbed.DisplayOptions{Width: 200, Height: 200, WindowManager: true})
	t.Setenv("DISPLAY", display.Name)
	conn, err := dialX11()
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	id, _ := xproto.NewWindowId(conn)
	xproto.CreateWindow(conn, 0, id, xproto.Setup(conn).DefaultScreen(conn).Root, 0, 0, 50, 50, 0, xproto.WindowClassInputOutput, 0, 0, nil)
	w := start(t, "", Handlers{}).Attach(uintptr(id))
	if !w.OnThisWorkspace() {
		t.Error("a window that has no workspace yet is elsewhere")
	}
	xproto.MapWindow(conn, id)
	workspace := func() string { return fmt.Sprint(cardinal(conn, id, "_NET_WM_DESKTOP")) }
	testbed.Await(t, "the window's workspace", "0 true", workspace)

	display.Xdotool("set_desktop", "1")
	testbed.Await(t, "whether the window is here", false, w.OnThisWorkspace)
	display.Xdotool("set_desktop", "0")
	testbed.Await(t, "whether the window is here again", true, w.OnThisWorkspace)
}
