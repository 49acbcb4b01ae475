package vt

// resizeTabs gives new columns a stop at every eighth.
func (t *Terminal) resizeTabs() {
	for x := len(t.tabs); x < t.cols; x++ {
		t.tabs = append(t.tabs, x%8 == 0)
	}
}

// tab moves forward n stops. As in xterm, a pending wrap stays pending, unless mode 41 is on.
func (t *Terminal) tab(n int) {
	if t.cursor.PendingWrap && t.modes.has(tabWraps) && t.modes.has(autowrap) {
		t.wrap()
	}
	// Tabs of one width, as in an indent, are recorded together.
	from, x, width := t.cursor.X, t.cursor.X, 0
	for stops := t.tabs[:t.lineEnd()]; n > 0 && x < len(stops)-1; n-- {
		next := x + 1
		for next < len(stops)-1 && !stops[next] {
			next++
		}
		if next-x != width {
			t.recordTabs(from, x, width)
			from, width = x, next-x
		}
		x = next
	}
	t.recordTabs(from, x, width)
	t.cursor.X = x
}

// recordTabs leaves out the alternate screen, where a tab is only a short way to move.
func (t *Terminal) recordTabs(from, to, width int) {
	if from < to && !t.AlternateScreen() {
		t.row().Tabs(from, to, width)
	}
}

func (t *Terminal) backTab(n int) {
	c, start := &t.cursor, t.page().Left
	c.PendingWrap = false
	for n > 0 && c.X > start {
		c.X--
		if t.tabs[c.X] {
			n--
		}
	}
}

// clearTabs is TBC.
func (t *Terminal) clearTabs(which int) {
	switch which {
	case 0:
		t.tabs[t.cursor.X] = false
	case 3:
		clear(t.tabs)
	}
}
