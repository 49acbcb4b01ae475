//go:build linux

package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"boringterminal/internal/testbed"
)

// rest puts the windows in the same state for every sample, since their size and their
// fallback fonts would otherwise swamp a leak. Fonts close some seconds after their last use.
func (s *soak) rest() {
	for range standing {
		s.desk.change()
		s.desk.front.Resize(900, 600)
		s.in.Run("focus", strconv.Itoa(s.host.counter.id))
		testbed.Eventually(s.t, "a window to show the counter", func() bool { return strings.Contains(s.desk.front.Title(), counterTitle) })
	}
	testbed.Eventually(s.t, "the windows to close their fonts", func() bool {
		open, _ := filepath.Glob(procDir(s.desk.front.Pid()) + "/fd/*") // the pattern is sound
		return !slices.ContainsFunc(open, func(fd string) bool {
			path, _ := os.Readlink(fd)
			return strings.Contains(path, "/fonts/")
		})
	})
}

func (s *soak) measure() sample {
	s.rest()
	m := sample{
		service:    s.measureService(s.in, s.service),
		window:     s.measureProcess(s.desk.front.Pid()),
		attach:     s.measureProcess(s.host.counter.watcher.cmd.Process.Pid),
		relay:      s.measureProcess(s.host.relay),
		farService: s.measureService(s.host.far, s.host.service),
	}
	// Each login starts a bridge, which is not the service's child but must end too.
	m[farService][children] += countProcesses(func(dir string) bool {
		program, _ := os.Readlink(dir + "/exe")
		parent, _ := procStatus(dir, "PPid")
		return program == s.host.far.Binary && dir != procDir(s.host.service) && parent != s.host.service
	})
	return m
}

func (s *soak) measureService(in *testbed.Instance, pid int) reading {
	r := s.measureProcess(pid)
	var status struct {
		Goroutines int
		Heap       int `json:"heap_bytes"`
	}
	if err := json.Unmarshal([]byte(in.Run("service", "status", "--json")), &status); err != nil {
		s.t.Fatalf("%v", err)
	}
	r[heap], r[goroutines] = status.Heap>>20, status.Goroutines
	return r
}

func (s *soak) measureProcess(pid int) reading {
	resident, err1 := procStatus(procDir(pid), "VmRSS")
	running, err2 := procStatus(procDir(pid), "Threads")
	open, err3 := os.ReadDir(procDir(pid) + "/fd")
	if err := cmp.Or(err1, err2, err3); err != nil {
		s.t.Fatalf("%v", err)
	}
	started := countProcesses(func(dir string) bool {
		parent, _ := procStatus(dir, "PPid") // it may just have gone
		return parent == pid
	})
	return reading{memory: resident >> 10, threads: running, descriptors: len(open), children: started}
}

func procDir(pid int) string { return fmt.Sprint("/proc/", pid) }

// countProcesses counts zombies too.
func countProcesses(match func(dir string) bool) (n int) {
	dirs, _ := filepath.Glob("/proc/[0-9]*") // the pattern is sound
	for _, dir := range dirs {
		if match(dir) {
			n++
		}
	}
	return n
}

func procStatus(dir, field string) (n int, err error) {
	status, _ := os.ReadFile(dir + "/status")
	_, rest, _ := strings.Cut(string(status), "\n"+field+":")
	if _, err := fmt.Sscan(rest, &n); err != nil {
		return 0, fmt.Errorf("no %s in %s/status", field, dir)
	}
	return n, nil
}
