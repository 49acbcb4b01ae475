package desktop

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"boringterminal/internal/action"
	"boringterminal/internal/input"
)

func TestMenuBarHoldsEveryActionButQuit(t *testing.T) {
	var titles []action.Menu
	seen := map[action.ID]int{}
	for _, m := range menuBar(action.NewKeymap(action.Mac)) {
		titles = append(titles, m.title)
		if m.items[0].title == "" || m.items[len(m.items)-1].title == "" {
			t.Errorf("%s begins or ends with a separator", m.title)
		}
		for _, item := range m.items {
			if a := action.All()[item.tag]; item.title != "" {
				seen[a.ID]++
				if a.Label != item.title || a.Menu != m.title {
					t.Errorf("%s > %s runs %s", m.title, item.title, a.ID)
				}
			}
		}
	}
	want := []action.Menu{action.AppMenu, action.SessionMenu, action.EditMenu, action.ViewMenu, action.GoMenu, action.WindowMenu, action.HelpMenu}
	if !slices.Equal(titles, want) {
		t.Errorf("menus are %q, want %q", titles, want)
	}
	for _, a := range action.All() {
		if n := seen[a.ID]; n > 1 || (n == 0) != (a.ID == action.Quit) {
			t.Errorf("%s is in the menus %d times", a.ID, n)
		}
	}
}

func TestMenuKeys(t *testing.T) {
	const shift, control, option, command = 1 << 17, 1 << 18, 1 << 19, 1 << 20
	keys := action.NewKeymap(action.Mac)
	keys.Bind(action.Clear, []action.Chord{{Mods: input.Super | input.Alt, Key: input.KeyF5}})
	keys.Bind(action.Rename, nil)
	want := map[action.ID]menuItem{
		action.NewSession:     {key: "t", mask: command},
		action.MostUrgent:     {key: "j", mask: command | shift},
		action.PreviousPrompt: {key: "\uF700", mask: command},
		action.ZoomPane:       {key: "\r", mask: command},
		action.Clear:          {key: "\uF708", mask: command | option},
		action.FullScreen:     {key: "f", mask: command | control, fullScreen: true},
		action.Rename:         {},
		action.PageUp:         {},
	}
	for _, m := range menuBar(keys) {
		for _, item := range m.items {
			if w, ok := want[action.All()[item.tag].ID]; ok && (item.key != w.key || item.mask != w.mask || item.fullScreen != w.fullScreen) {
				t.Errorf("%s has key %q and mask %#x, want %q and %#x", item.title, item.key, item.mask, w.key, w.mask)
			}
		}
	}
}

func TestKeysTakenByMenusComeBack(t *testing.T) {
	const command = 1 << 20
	keys := action.NewKeymap(action.Mac)
	for _, a := range action.All() {
		taken := takenKeys(keys, a.ID, command, false)
		if _, inMenu := menuChord(keys, a.ID); inMenu != (taken != nil) || inMenu && keys.Lookup(taken[0]) != a.ID {
			t.Errorf("the shortcut of %s comes back as %+v", a.ID, taken)
		}
	}
	want := []input.Key{{Code: 'w', Mods: input.Super, Action: input.Repeat}, {Code: 'w', Mods: input.Super, Action: input.Release}}
	if got := takenKeys(keys, action.CloseSession, command, true); !slices.Equal(got, want) {
		t.Errorf("a held ⌘W comes back as %+v", got)
	}
	if got := takenKeys(keys, action.CloseSession, 0, false); got != nil {
		t.Errorf("Return in an open menu comes back as %+v", got)
	}
}

func TestMenusLeaveAnUnseenSessionAlone(t *testing.T) {
	for id, want := range map[action.ID]bool{
		action.CloseSession: false, action.Paste: false, action.Clear: false,
		action.NewSession: true, action.NewWindow: true, action.MostUrgent: true, action.OpenConfig: true,
	} {
		if a, _ := action.Get(id); worksUnseen(a) != want {
			t.Errorf("%s works without the window: %v", id, !want)
		}
	}
}

func TestMouseWheel(t *testing.T) {
	for offset, want := range map[float64]float64{0: 0, 0.1: 1, -0.1: -1, 4.5: 4.5, -2: -2} {
		if x, y := mouseWheel(offset, 0, 0); x != want || y != 0 {
			t.Errorf("%v sideways scrolls %v, %v", offset, x, y)
		}
		if x, y := mouseWheel(offset, 0, 1<<17); x != 0 || y != want {
			t.Errorf("%v with Shift scrolls %v, %v", offset, x, y)
		}
	}
}

func TestLaunch(t *testing.T) {
	const bundled = "/Applications/Boring Terminal.app/Contents/MacOS/boringterminal"
	if !startedByLaunchd(1, bundled) || startedByLaunchd(4242, bundled) || startedByLaunchd(1, "/usr/local/bin/boringterminal") {
		t.Error("only a bundle whose parent is launchd came from the Finder")
	}
	exists := func(locale string) bool { return locale == "ja_JP.UTF-8" }
	for _, c := range [][3]string{{"ja", "JP", "ja_JP.UTF-8"}, {"en", "DE", "en_US.UTF-8"}, {"", "", "en_US.UTF-8"}} {
		if got := launchLang(c[0], c[1], exists); got != c[2] {
			t.Errorf("LANG for %s in %s is %s, want %s", c[0], c[1], got, c[2])
		}
	}
}

func TestNamedAppearance(t *testing.T) {
	for name, want := range map[string]Appearance{
		"NSAppearanceNameAqua": Light, "NSAppearanceNameDarkAqua": Dark, "NSAppearanceNameAccessibilityDarkAqua": Dark,
	} {
		if got := namedAppearance(name); got != want {
			t.Errorf("%s is %d, want %d", name, got, want)
		}
	}
}

func TestOpenCommand(t *testing.T) {
	if got := strings.Join(openCommand("darwin", "/a b/config", true), "|"); got != "/usr/bin/open|-t|/a b/config" {
		t.Errorf("editing on macOS runs %s", got)
	}
	if got := strings.Join(openCommand("darwin", "https://example.com/", false), "|"); got != "/usr/bin/open|https://example.com/" {
		t.Errorf("opening on macOS runs %s", got)
	}
}

func TestOnlyADragDrawsFromACallback(t *testing.T) {
	const titled = 0xF
	if !draggingEdge(true, titled) {
		t.Error("a drag is not drawn")
	}
	if draggingEdge(false, titled) {
		t.Error("waking or a change of displays is drawn")
	}
	if draggingEdge(true, titled|styleFullScreen) {
		t.Error("entering full screen is drawn")
	}
}

func TestAReadThatNeverEndsIsLeftBehind(t *testing.T) {
	told, stuck := make(chan struct{}), make(chan struct{})
	defer close(stuck)
	_, err := within(time.Millisecond, func(ctx context.Context) (string, error) {
		<-ctx.Done()
		close(told)
		<-stuck
		return "late", nil
	})
	if <-told; !errors.Is(err, errTooSlow) {
		t.Errorf("the read gives %v", err)
	}
}
