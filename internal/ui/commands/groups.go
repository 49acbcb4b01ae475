package commands

import (
	"slices"

	"boringterminal/internal/kit"
	"boringterminal/internal/layout"
	"boringterminal/internal/ui/picker"
	"boringterminal/internal/wire"
)

func (c *Commands) newGroup(id wire.ID) {
	c.askName("New Group", "Create", "", "Name", func(name string) {
		if name != "" {
			c.SetGroup(id, name)
		}
	})
}

// SetGroup moves a session to the end of a group, or with "" out of its own.
func (c *Commands) SetGroup(id wire.ID, name string) {
	c.roster.Edit(wire.Edit{Op: wire.EditGroup, ID: id, Group: name})
}

func (c *Commands) renameGroup(from string) {
	c.askName("Rename Group", "Rename", from, "Name", func(to string) {
		if to != "" {
			c.roster.Edit(wire.Edit{Op: wire.EditRenameGroup, Group: from, Name: to})
		}
	})
}

// ToggleGroup collapses or expands one.
func (c *Commands) ToggleGroup(name string) {
	if g := c.roster.Layout.Group(name); g != nil {
		c.roster.Edit(wire.Edit{Op: wire.EditCollapse, Group: name, On: !g.Collapsed})
	}
}

// pickGroup offers the groups, leaving one's own, and a new one of whatever name is typed.
func (c *Commands) pickGroup(id wire.ID) {
	l := c.roster.Layout
	item := func(label, detail, group string) picker.Item {
		return picker.Item{Label: label, Detail: detail, Do: func() { c.SetGroup(id, group) }}
	}
	var items []picker.Item
	own := l.GroupName(id)
	for _, g := range groupsInOrder(l) {
		detail := ""
		if g.Name == own {
			detail = "its group now"
		}
		items = append(items, item(kit.Safe(g.Name), detail, g.Name))
	}
	if own != "" {
		items = append(items, item("No Group", "", ""))
	}
	p := picker.New("Move to a group, or name a new one", items)
	p.Typed = func(name string) []picker.Item {
		if l.Group(name) != nil {
			return nil
		}
		return []picker.Item{item("New Group “"+kit.Brief(name)+"”", "", name)}
	}
	c.window.Present(p)
}

func groupsInOrder(l *layout.Layout) (groups []*layout.Group) {
	for _, id := range l.Order() {
		if g := l.GroupOf(id); g != nil && !slices.Contains(groups, g) {
			groups = append(groups, g)
		}
	}
	return groups
}
