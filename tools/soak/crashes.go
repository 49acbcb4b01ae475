//go:build linux

package main

import (
	"os"
	"strings"

	"boringterminal/internal/testbed"
)

// checkNothingCrashed looks for a process that was replaced, a panic that was survived, and a lost session.
func (s *soak) checkNothingCrashed() {
	s.checkService("the service", s.in, s.service)
	s.checkService("the host's service", s.host.far, s.host.service)
	if row := s.in.Session(s.host.row); row.Pid != s.host.relay || row.State == "exited" {
		s.t.Fatalf("the relay has ended; its row shows:\n%s", s.in.Text(s.host.row))
	}
	s.host.checkSteady()
	s.host.counter.watcher.checkRunning()

	now := map[int]testbed.Session{}
	for _, session := range s.in.List() {
		now[session.ID] = session
	}
	for _, was := range s.busy {
		if is := now[was.ID]; is.ID == 0 || is.Pid != was.Pid || is.State == "exited" {
			s.t.Fatalf("session %d had pid %d, and now has %d and the state %q", was.ID, was.Pid, is.Pid, is.State)
		}
	}
}

func (s *soak) checkService(name string, in *testbed.Instance, pid int) {
	if now := in.ServicePid(); now != pid {
		s.t.Fatalf("%s had pid %d, and now has %d", name, pid, now)
	}
	log, err := os.ReadFile(in.Dir + "/service.log")
	if err != nil {
		s.t.Fatalf("%v", err)
	}
	if strings.Contains(string(log), "panic") {
		s.t.Fatalf("%s has logged a panic", name)
	}
}
