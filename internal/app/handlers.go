package app

import (
	"slices"

	"boringterminal/internal/action"
	"boringterminal/internal/app/window"
	"boringterminal/internal/desktop"
	"boringterminal/internal/input"
)

// desktopHandlers gives what concerns a window to the one that last had the keyboard.
func (a *app) desktopHandlers() desktop.Handlers {
	return desktop.Handlers{
		Wake:       a.queue.wake,
		Appearance: func(look desktop.Appearance) { a.ui.SetSystemDark(look != desktop.Light) },
		Action: func(id action.ID) {
			a.ui.Front().Do(id)
			a.afterMenu(id)
		},
		Shortcut: func(k input.Key) {
			a.ui.Front().Key(k)
			if k.Action == input.Press {
				a.afterMenu(a.ui.Keymap().Lookup(k))
			}
		},
		Reopen:     func() { a.ui.Front().Reopen() },
		Folder:     a.openFolder,
		BadgeShown: func(shown bool) { a.ui.SetBadgeShown(shown) },
		Quit:       func() { _ = a.client.Close() }, // sends the last layout
		Notice:     func(text string) { a.ui.Notices().Notify(text) },
	}
}

// openFolder starts a session in a folder from the Dock, or keeps it for the launch that it caused.
func (a *app) openFolder(dir string) {
	if !a.launched {
		a.folders = append(a.folders, dir)
		return
	}
	a.ui.Front().OpenFolder(dir)
}

// afterMenu shows what a menu item has done, since the menu bar also works without a window.
func (a *app) afterMenu(id action.ID) {
	for _, w := range a.windows {
		w.Hurry()
	}
	if id != action.CloseWindow && !slices.ContainsFunc(a.windows, (*window.Window).Focused) {
		a.ui.Front().Reopen()
	}
	window.Follow()
}
