package desktop

import (
	"slices"

	"boringterminal/internal/action"
	"boringterminal/internal/input"
)

// A menu is one menu of the macOS menu bar.
type menu struct {
	title action.Menu
	items []menuItem
}

// A menuItem is an action, or a separator if it has no title.
type menuItem struct {
	title string
	tag   int    // the action's index in action.All
	key   string // AppKit's key equivalent
	mask  uint   // and its modifiers
	// fullScreen leaves the item to AppKit, which titles it Enter or Exit and then adds none of its own.
	fullScreen bool
}

// menuBar lays the action table out as menus. Quit is left to the item that
// GLFW makes, which ends the application as the Dock and logging out do.
func menuBar(keys *action.Keymap) []menu {
	var bar []menu
	section := 0
	for tag, a := range action.All() {
		if a.ID == action.Quit {
			continue
		}
		if len(bar) == 0 || bar[len(bar)-1].title != a.Menu {
			bar, section = append(bar, menu{title: a.Menu}), a.Section
		}
		m := &bar[len(bar)-1]
		if a.Section != section {
			m.items, section = append(m.items, menuItem{}), a.Section
		}
		item := menuItem{title: a.Label, tag: tag, fullScreen: a.ID == action.FullScreen}
		if chord, ok := menuChord(keys, a.ID); ok {
			item.key, item.mask = keyEquivalent(chord)
		}
		m.items = append(m.items, item)
	}
	return bar
}

// menuChord returns the chord that an action's menu item shows and takes. One
// without ⌘ is left to the keyboard, where an input method may want it.
func menuChord(keys *action.Keymap, id action.ID) (action.Chord, bool) {
	if chords := keys.Chords(id); len(chords) > 0 && chords[0].Mods&input.Super != 0 {
		return chords[0], true
	}
	return action.Chord{}, false
}

// takenKeys returns the events that the window missed because a key chose a menu
// item, or nil if that key was not the item's shortcut, like Return in an open menu.
// GLFW reports no release for a press that it did not see, so one follows at once.
func takenKeys(keys *action.Keymap, id action.ID, flags uint, repeat bool) []input.Key {
	chord, ok := menuChord(keys, id)
	if !ok || flags&modifierMasks[input.Super] == 0 {
		return nil
	}
	down := input.Key{Code: chord.Key, Mods: chord.Mods}
	up := down
	up.Action = input.Release
	if repeat {
		down.Action = input.Repeat
	}
	return []input.Key{down, up}
}

// worksUnseen reports whether an action stays in the menus while the window is
// closed, minimised or behind About. ⌘W there must not end a session.
func worksUnseen(a action.Action) bool {
	opens := slices.Contains([]action.ID{action.NewSession, action.NewWindow, action.Reopen, action.AddHost}, a.ID)
	return opens || a.Menu == action.AppMenu || a.Menu == action.GoMenu || a.Menu == action.HelpMenu
}

var modifierMasks = map[input.Mods]uint{input.Shift: 1 << 17, input.Ctrl: 1 << 18, input.Alt: 1 << 19, input.Super: 1 << 20}

// functionKeys are the characters by which AppKit names keys (NSEvent.h).
var functionKeys = map[input.Code]rune{
	input.KeyUp: 0xF700, input.KeyDown: 0xF701, input.KeyLeft: 0xF702, input.KeyRight: 0xF703,
	input.KeyInsert: 0xF727, input.KeyDelete: 0xF728, input.KeyHome: 0xF729, input.KeyEnd: 0xF72B,
	input.KeyPageUp: 0xF72C, input.KeyPageDown: 0xF72D, input.KeyBackspace: '\b',
}

func keyEquivalent(c action.Chord) (key string, mask uint) {
	for mod, bit := range modifierMasks {
		if c.Mods&mod != 0 {
			mask |= bit
		}
	}
	r, named := functionKeys[c.Key]
	switch {
	case named:
	case c.Key >= input.KeyF1 && c.Key <= input.KeyF35:
		r = 0xF704 + rune(c.Key-input.KeyF1)
	default:
		r = rune(c.Key)
	}
	return string(r), mask
}
