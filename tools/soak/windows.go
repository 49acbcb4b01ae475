//go:build linux

package main

// openWindow types in a new window, and closes it by its button or with its session.
func (s *soak) openWindow() {
	var pressClose func()
	id := s.openByKey(func() { pressClose = s.desk.open("ctrl+shift+n").Close })
	s.typeIn(id)
	if s.random.IntN(2) == 0 {
		pressClose()
		s.desk.awaitStanding()
	}
	s.close(id)
	s.desk.comeBack()
}

// moveToWindow types in a shell before and after it has a window of its own, and closes that by key.
func (s *soak) moveToWindow() {
	id := s.openShell(s.somewhere()...)
	s.typeIn(id)
	s.desk.open("ctrl+alt+shift+m")
	s.typeIn(id)
	s.desk.Key("ctrl+alt+shift+w")
	s.desk.comeBack()
	s.close(id)
}
