//go:build linux

package main

import (
	"strings"
	"time"

	"boringterminal/internal/testbed"
)

const question = `printf '\033]7501;state=blocked:kind=question\007Go on? '; read -r answer
	printf '\033]7501;state=working\007got %s.\n' "$answer"; exec cat`

// answer finds a question in the inbox and answers it there, which closes the inbox.
func (s *soak) answer() {
	id := s.openScript("quizzical", question)
	s.in.AwaitState(id, "needs-you")
	s.desk.Key("ctrl+shift+j")
	s.desk.Type("quizzical")
	s.desk.Key("Tab")
	// Keys that come before the question can have been read are refused, so repeat them after a pause.
	testbed.Eventually(s.t, "the answer to arrive", func() bool {
		time.Sleep(600 * time.Millisecond)
		if strings.Contains(s.in.Text(id), "got") {
			return true
		}
		s.desk.Type("y\n")
		return false
	})
	s.in.AwaitText(id, "got y.")
	s.in.AwaitState(id, "working")
	s.close(id)
}
