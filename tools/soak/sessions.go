//go:build linux

package main

import (
	"fmt"
	"slices"
	"strconv"

	"boringterminal/internal/testbed"
)

// somewhere returns the flags that open a session on one machine or the other.
func (s *soak) somewhere() []string {
	if s.random.IntN(2) == 0 {
		return nil
	}
	return []string{"--host", hostName}
}

// openScript runs a script in a new session, on either machine.
func (s *soak) openScript(title, script string) int {
	return s.in.Open(append(s.somewhere(), "--title", title, "--", "sh", "-c", script)...)
}

// openShell opens a shell, and waits until it has the keyboard.
func (s *soak) openShell(flags ...string) int {
	id := s.in.Open(append([]string{"--focus"}, flags...)...)
	s.awaitFocus(id)
	return id
}

// openByKey presses a shortcut that opens a shell, and returns that once it has the keyboard.
func (s *soak) openByKey(press func()) (id int) {
	newest := func() int {
		return slices.MaxFunc(s.in.List(), func(a, b testbed.Session) int { return a.ID - b.ID }).ID
	}
	before := newest()
	press()
	testbed.Eventually(s.t, "a new session", func() bool { id = newest(); return id > before })
	s.awaitFocus(id)
	return id
}

func (s *soak) awaitFocus(id int) {
	testbed.Eventually(s.t, fmt.Sprint("the keyboard to be in session ", id), func() bool { return s.in.Session(id).Focused })
}

// typeIn checks that the keyboard reaches a shell.
func (s *soak) typeIn(id int) {
	n := s.random.IntN(1e6)
	s.desk.Type(fmt.Sprintf("echo $((%d+1))\n", n))
	s.in.AwaitText(id, fmt.Sprintf("%d\n", n+1))
}

func (s *soak) close(ids ...int) {
	for _, id := range ids {
		s.in.Run("close", strconv.Itoa(id))
	}
}
