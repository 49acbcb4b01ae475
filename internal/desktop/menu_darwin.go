package desktop

import (
	"boringterminal/internal/action"
	"boringterminal/internal/desktop/cocoa"
	"boringterminal/internal/input"
)

// Where our items go in the menus that GLFW makes.
const (
	afterAbout = 2 // and its separator, in the application menu
	afterZoom  = 3 // and its separator, in the Window menu
)

// noAction is the tag of the one item of ours that is not in the table of actions.
const noAction = -1

// A placedItem is an item that we put in one of GLFW's menus, which holds it.
type placedItem struct{ menu, item cocoa.ID }

// prepareWindowMenu swaps GLFW's full-screen item, whose key the config file could not change,
// for one that brings back a closed window, which AppKit's own list leaves out.
func (d *Desktop) prepareWindowMenu() {
	menu := cocoa.WindowsMenu.Send(cocoa.App())
	if menu == 0 {
		return
	}
	at := cocoa.Get[int](cocoa.IndexOfAction, menu, cocoa.ID(0), cocoa.ToggleFullScreen.Sel())
	if at < 0 {
		return
	}
	cocoa.RemoveItem.Send(menu, cocoa.ItemAtIndex.Send(menu, at))
	item := cocoa.InsertTitled.Send(menu, cocoa.String("Show Window"), cocoa.ShowWindow.Sel(), cocoa.String(""), at)
	cocoa.SetTarget.Send(item, d.native.delegate)
	cocoa.SetTag.Send(item, noAction)
}

// SetMenus fills the menu bar, between the application menu and the Window
// menu that GLFW makes. Call it after Attach and whenever the bindings change.
func (d *Desktop) SetMenus(keys *action.Keymap) {
	n := &d.native
	n.keys = keys
	cocoa.Pool(func() {
		for _, p := range n.menuItems {
			cocoa.RemoveItem.Send(p.menu, p.item)
		}
		n.menuItems = nil
		bar := cocoa.MainMenu.Send(cocoa.App())
		if bar == 0 {
			return
		}
		for _, m := range menuBar(keys) {
			switch m.title {
			case action.AppMenu:
				d.extendMenu(cocoa.Submenu.Send(cocoa.ItemAtIndex.Send(bar, 0)), m.items, afterAbout)
			case action.WindowMenu:
				d.extendMenu(cocoa.WindowsMenu.Send(cocoa.App()), m.items, afterZoom)
			default:
				d.addMenu(bar, m)
			}
		}
	})
}

// extendMenu puts items, and a separator after them, in one of GLFW's menus.
func (d *Desktop) extendMenu(menu cocoa.ID, items []menuItem, at int) {
	for i, item := range append(items, menuItem{}) {
		d.native.menuItems = append(d.native.menuItems, placedItem{menu, d.insertItem(menu, item, at+i)})
	}
}

func (d *Desktop) addMenu(bar cocoa.ID, m menu) {
	title := cocoa.String(string(m.title))
	submenu := cocoa.InitMenu.Send(cocoa.AllocMenu.Call(), title)
	for i, item := range m.items {
		d.insertItem(submenu, item, i)
	}
	at := cocoa.Get[int](cocoa.NumberOfItems, bar)
	if m.title != action.HelpMenu {
		at-- // before Window
	}
	holder := cocoa.InsertTitled.Send(bar, title, cocoa.SEL(0), cocoa.String(""), at)
	cocoa.SetSubmenu.Send(holder, submenu)
	cocoa.Release.Send(submenu)
	d.native.menuItems = append(d.native.menuItems, placedItem{bar, holder})
}

func (d *Desktop) insertItem(menu cocoa.ID, item menuItem, at int) cocoa.ID {
	if item.title == "" {
		separator := cocoa.SeparatorItem.Call()
		cocoa.InsertItem.Send(menu, separator, at)
		return separator
	}
	method, target := cocoa.MenuChosen, d.native.delegate
	if item.fullScreen {
		method, target = cocoa.ToggleFullScreen, 0 // no target means the window that has the keyboard
	}
	id := cocoa.InsertTitled.Send(menu, cocoa.String(item.title), method.Sel(), cocoa.String(item.key), at)
	cocoa.SetModifierMask.Send(id, item.mask)
	cocoa.SetTag.Send(id, item.tag)
	cocoa.SetTarget.Send(id, target)
	return id
}

func actionOf(item cocoa.ID) action.Action { return action.All()[cocoa.Get[int](cocoa.Tag, item)] }

func (d *Desktop) menuEnabled(item cocoa.ID) bool {
	for id := range d.native.windows {
		if cocoa.Get[bool](cocoa.IsKeyWindow, id) {
			return true
		}
	}
	return cocoa.Get[int](cocoa.Tag, item) == noAction || worksUnseen(actionOf(item))
}

func (d *Desktop) menuChosen(id action.ID) {
	var keys []input.Key
	if event := currentEvent(keyDownEvent); event != 0 {
		keys = takenKeys(d.native.keys, id, cocoa.Get[uint](cocoa.ModifierFlags, event), cocoa.Get[bool](cocoa.IsARepeat, event))
	}
	switch {
	case keys != nil && d.handlers.Shortcut != nil:
		for _, k := range keys {
			d.handlers.Shortcut(k)
		}
	case d.handlers.Action != nil:
		d.handlers.Action(id)
	}
	d.wake()
}
