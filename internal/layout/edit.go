package layout

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"boringterminal/internal/wire"
)

// maxName bounds the bytes of a group's name.
const maxName = 1024

// errFull refuses one pane too many.
var errFull = fmt.Errorf("a split holds at most %d panes; close or separate one first", MaxPanes)

// CanAdd returns the error that Add would.
func (l *Layout) CanAdd(p wire.Placement) error {
	if err := checkName(p.Group); err != nil || p.Split == 0 {
		return err
	}
	if own := l.GroupName(p.Split); p.Group != "" && own != "" && own != p.Group {
		return fmt.Errorf("session %d is in the group %q, which a pane beside it must share; leave the group out", p.Split, own)
	}
	return l.canSplit(0, p.Split, cmp.Or(p.Side, wire.Right))
}

// Add places a new session. After an error nothing has changed; the zero Placement always succeeds.
func (l *Layout) Add(id ID, p wire.Placement) error {
	if id == 0 || l.Has(id) {
		return fmt.Errorf("session %d is not new", id)
	}
	if err := l.CanAdd(p); err != nil {
		return err
	}
	l.order = append(slices.Clip(l.order), id)
	switch {
	case p.Split != 0:
		l.split(id, p.Split, cmp.Or(p.Side, wire.Right))
	case l.Has(p.After):
		l.move(id, l.following(p.After), l.GroupName(p.After))
	}
	if p.Group != "" {
		l.setGroup(id, p.Group)
	}
	return nil
}

// Apply carries out an edit. After an error nothing has changed.
func (l *Layout) Apply(e wire.Edit) error {
	switch e.Op {
	case wire.EditOrder:
		l.order = slices.Concat(among(e.Order, l.order), l.order)
		l.gather()
		return nil
	case wire.EditMove, wire.EditNudge, wire.EditGroup, wire.EditSplit:
		return l.editRow(e)
	case wire.EditMoveGroup, wire.EditRenameGroup, wire.EditCollapse:
		return l.editGroup(e)
	case wire.EditSeparate, wire.EditSwap, wire.EditDivide, wire.EditEven, wire.EditZoom:
		return l.editSplit(e)
	}
	return fmt.Errorf("the service does not know the change %.32q; it may be older than this program", e.Op)
}

func (l *Layout) editRow(e wire.Edit) error {
	if err := cmp.Or(l.check(e.ID), checkName(e.Group)); err != nil {
		return err
	}
	switch e.Op {
	case wire.EditMove:
		l.move(e.ID, e.Target, e.Group)
	case wire.EditGroup:
		l.setGroup(e.ID, e.Group)
	case wire.EditNudge:
		if e.Side != wire.Above && e.Side != wire.Below {
			return fmt.Errorf("a row moves above or below, not %.32q", e.Side)
		}
		l.nudge(e.ID, e.Side)
	default:
		if err := l.canSplit(e.ID, e.Target, e.Side); err != nil {
			return err
		}
		l.split(e.ID, e.Target, e.Side)
	}
	return nil
}

func (l *Layout) editGroup(e wire.Edit) error {
	g := l.Group(e.Group)
	if g == nil {
		return fmt.Errorf("there is no group %.64q; it may have been renamed or emptied", e.Group)
	}
	switch e.Op {
	case wire.EditMoveGroup:
		l.moveGroup(g, e.Target)
	case wire.EditCollapse:
		g.Collapsed = e.On
	default:
		if err := checkName(e.Name); err != nil {
			return err
		}
		l.renameGroup(g, e.Name)
	}
	return nil
}

func (l *Layout) editSplit(e wire.Edit) error {
	s := l.SplitOf(e.ID)
	if s == nil {
		return cmp.Or(l.check(e.ID), fmt.Errorf("session %d is not in a split; split it first", e.ID))
	}
	switch {
	case e.Op == wire.EditSeparate:
		l.separate(e.ID)
	case e.Op == wire.EditEven:
		s.Root.even()
	case e.Op == wire.EditZoom:
		s.Zoomed = e.On
	case e.Target == e.ID || !s.Root.has(e.Target):
		return fmt.Errorf("sessions %d and %d are not two panes of one split; choose two that are", e.ID, e.Target)
	case e.Op == wire.EditSwap:
		a, b := s.Root.leaf(e.ID), s.Root.leaf(e.Target)
		a.ID, b.ID = b.ID, a.ID
		l.gather()
	case math.IsNaN(e.Ratio):
		return errors.New("a divider's place must be a number from 0 to 1")
	default:
		s.Root.between(e.ID, e.Target).setRatio(e.Ratio)
	}
	return nil
}

func (l *Layout) canSplit(id, target ID, side wire.Side) error {
	members := l.Members(target)
	switch {
	case !l.Has(target):
		return l.check(target)
	case id == target:
		return errors.New("a session cannot be beside itself; choose another")
	case !slices.Contains([]wire.Side{wire.Left, wire.Right, wire.Above, wire.Below}, side):
		return fmt.Errorf("a pane goes left, right, above or below, not %.32q", side)
	case len(members) == MaxPanes && !slices.Contains(members, id):
		return errFull
	}
	return nil
}

func (l *Layout) check(id ID) error {
	if !l.Has(id) {
		return fmt.Errorf("there is no session %d; `boringterminal list` shows those there are", id)
	}
	return nil
}

func checkName(name string) error {
	switch {
	case len(name) > maxName:
		return fmt.Errorf("a group's name has at most %d bytes, and this has %d; shorten it", maxName, len(name))
	case name != "" && strings.TrimSpace(name) == "":
		return errors.New("a group's name cannot be blank; give it one")
	}
	return nil
}
