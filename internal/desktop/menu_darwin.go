package desktop

import (
	"boringterminal/internal/action"
	"boringterminal/internal/desktop/cocoa"
	"boringterminal/internal/input"
)

// afterAbout is where Settings goes in GLFW's application menu: below About
// and its separator.
const afterAbout = 2

// A placedItem is an item that we put in one of GLFW's menus, which holds it.
type placedItem struct{ menu, item cocoa.ID }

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
			if m.title == action.AppMenu {
				appMenu := cocoa.Submenu.Send(cocoa.ItemAtIndex.Send(bar, 0))
				for i, item := range append(m.items, menuItem{}) {
					n.menuItems = append(n.menuItems, placedItem{appMenu, d.insertItem(appMenu, item, afterAbout+i)})
				}
				continue
			}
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
			n.menuItems = append(n.menuItems, placedItem{bar, holder})
		}
	})
}

func (d *Desktop) insertItem(menu cocoa.ID, item menuItem, at int) cocoa.ID {
	if item.title == "" {
		separator := cocoa.SeparatorItem.Call()
		cocoa.InsertItem.Send(menu, separator, at)
		return separator
	}
	id := cocoa.InsertTitled.Send(menu, cocoa.String(item.title), cocoa.MenuChosen.Sel(), cocoa.String(item.key), at)
	cocoa.SetModifierMask.Send(id, item.mask)
	cocoa.SetTag.Send(id, item.tag)
	cocoa.SetTarget.Send(id, d.native.delegate)
	return id
}

func actionOf(item cocoa.ID) action.Action { return action.All()[cocoa.Get[int](cocoa.Tag, item)] }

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
