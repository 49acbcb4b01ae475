package layout

import "slices"

// Listed returns the sessions that have a row, which are those outside collapsed groups.
func (l *Layout) Listed() []ID { return slices.DeleteFunc(slices.Clone(l.order), l.Folded) }

// Step returns the listed session after (+1) or before (-1) the selected one,
// wrapping around, or the selected one if there is no other.
func (l *Layout) Step(selected ID, direction int) ID {
	n, at := len(l.order), slices.Index(l.order, selected)
	if at < 0 && direction < 0 {
		at = 0
	}
	for i := 1; i <= n; i++ {
		if id := l.order[(at+i*direction+n)%n]; !l.Folded(id) {
			return id
		}
	}
	return selected
}

// Successor returns what to select when l gives way to next: the same session while it lasts,
// else the nearest pane of its split, the row below, the row above, the first row, or zero.
func (l *Layout) Successor(selected ID, next *Layout) ID {
	if next.Has(selected) {
		return selected
	}
	var candidates []ID
	if s := l.SplitOf(selected); s != nil {
		path := s.Root.path(selected)
		for _, n := range slices.Backward(path[:len(path)-1]) {
			candidates = append(candidates, outward(n.Leaves(), selected)...)
		}
	}
	for _, id := range slices.Concat(candidates, outward(l.order, selected), next.order) {
		if next.Has(id) {
			return id
		}
	}
	return 0
}

// outward lists the ids after from and then those before it, each nearest first.
func outward(ids []ID, from ID) []ID {
	at := slices.Index(ids, from)
	if at < 0 {
		return nil
	}
	before := slices.Clone(ids[:at])
	slices.Reverse(before)
	return slices.Concat(ids[at+1:], before)
}
