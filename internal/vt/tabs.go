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
	c, stops := &t.cursor, t.tabs[:t.lineEnd()]
	for ; n > 0 && c.X < len(stops)-1; n-- {
		x := c.X + 1
		for x < len(stops)-1 && !stops[x] {
			x++
		}
		if !t.AlternateScreen() { // where a tab is only a short way to move
			t.row().Tab(c.X, x)
		}
		c.X = x
	}
}

func (t *Terminal) backTab(n int) {
	c, start := &t.cursor, t.page().Left
	for c.PendingWrap = false; n > 0 && c.X > start; {
		if c.X--; t.tabs[c.X] {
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
