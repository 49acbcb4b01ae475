//go:build linux

package main

import (
	"strconv"

	"boringterminal/internal/testbed"
)

// split makes four panes, on both machines, by the command line and by key. It zooms one, and closes them.
func (s *soak) split() {
	s.desk.front.Resize(1200, 760) // a small window would show only one
	left := s.openShell(s.somewhere()...)
	right := s.openShell(append(s.somewhere(), "--beside", strconv.Itoa(left))...)
	lower := s.openShell(append(s.somewhere(), "--below", strconv.Itoa(right))...)
	last := s.openByKey(func() { s.desk.Key("ctrl+shift+d") })
	s.typeIn(last)

	isSmallest := func() bool {
		pane, largest := s.in.Session(last), s.in.Session(left)
		return pane.Cols < largest.Cols && pane.Rows < largest.Rows
	}
	testbed.Eventually(s.t, "the last pane to be the smallest", isSmallest)
	half := s.in.Session(left).Cols
	s.desk.Key("ctrl+shift+Return")
	testbed.Eventually(s.t, "the pane to be zoomed", func() bool { return s.in.Session(last).Cols > half })
	s.desk.Key("ctrl+shift+Return")
	testbed.Eventually(s.t, "the zoom to end", isSmallest)

	s.in.AwaitState(last, "idle") // or closing would ask
	s.desk.Key("ctrl+shift+w")
	testbed.Eventually(s.t, "the pane to close", func() bool { return s.in.Session(last).ID == 0 })
	s.close(left, lower, right)
}
