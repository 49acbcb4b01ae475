//go:build linux

package main

import "strconv"

// attach finds a session in attach's inbox, types in it, resizes it, scrolls back, and leaves.
func (s *soak) attach(leave func(*terminal)) {
	id := s.openScript("parrot", `seq 500; echo ready; while read -r line; do echo "<$line>"; done`)
	m := startAttach(s.t, s.in, nil)
	m.press("parrot")
	m.await(strconv.Itoa(id) + " ")
	m.press("\r")
	m.await("500\nready")
	m.press("hello\r")
	m.await("<hello>")
	m.resize(40+s.random.IntN(100), 10+s.random.IntN(40))
	m.press(prefix + "sg")
	m.await("1\n2\n3\n")
	m.press("q")
	m.await("<hello>")
	leave(m)
	s.close(id)
}
