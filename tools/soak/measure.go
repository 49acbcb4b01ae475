//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"time"
)

// A gauge is something measured, and how far it may wander by chance.
type gauge struct {
	name  string
	share float64
	slack int
}

func (g gauge) limit(earlier int) int { return earlier + int(g.share*float64(earlier)) + g.slack }

const (
	serviceMemory = iota
	serviceHeap
	serviceGoroutines
	serviceDescriptors
	windowMemory
	windowThreads
	windowDescriptors
)

var gauges = [...]gauge{
	serviceMemory:      {"service MiB", 0.2, 16},
	serviceHeap:        {"heap MiB", 0.2, 16},
	serviceGoroutines:  {"goroutines", 0, 10},
	serviceDescriptors: {"descriptors", 0, 4},
	windowMemory:       {"window MiB", 0.2, 16},
	windowThreads:      {"its threads", 0, 6},
	windowDescriptors:  {"its descriptors", 0, 4},
}

type sample [len(gauges)]int

func header() string {
	line := "   time"
	for _, g := range gauges {
		line += "  " + g.name
	}
	return line
}

// measure takes a sample and prints it.
func (s *soak) measure(start time.Time) sample {
	var status struct {
		Pid, Goroutines, Descriptors int
		Heap                         int `json:"heap_bytes"`
	}
	if err := json.Unmarshal([]byte(s.in.Run("service", "status", "--json")), &status); err != nil {
		s.t.Fatalf("%v", err)
	}
	open, err := os.ReadDir(fmt.Sprintf("/proc/%d/fd", s.window.Pid()))
	if err != nil {
		s.t.Fatalf("%v", err)
	}
	m := sample{
		serviceMemory: s.procStatus(status.Pid, "VmRSS") >> 10, serviceHeap: status.Heap >> 20,
		serviceGoroutines: status.Goroutines, serviceDescriptors: status.Descriptors,
		windowMemory: s.procStatus(s.window.Pid(), "VmRSS") >> 10, windowThreads: s.procStatus(s.window.Pid(), "Threads"),
		windowDescriptors: len(open),
	}
	fmt.Printf("%7s", time.Since(start).Round(time.Second))
	for i, g := range gauges {
		fmt.Printf("  %*d", len(g.name), m[i])
	}
	fmt.Println()
	return m
}

func (s *soak) procStatus(pid int, field string) (n int) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, rest, _ := strings.Cut(string(status), "\n"+field+":")
	if _, err := fmt.Sscan(rest, &n); err != nil {
		s.t.Fatalf("no %s for process %d: %v", field, pid, err)
	}
	return n
}

// stillGrowing names the gauges that never come down, in the last quarter of
// the samples, to near their highest value in the first half.
func stillGrowing(steady []sample) (names []string) {
	for i, g := range gauges {
		early, late := 0, steady[len(steady)-1][i]
		for _, m := range steady[:len(steady)/2] {
			early = max(early, m[i])
		}
		for _, m := range steady[len(steady)*3/4:] {
			late = min(late, m[i])
		}
		if late > g.limit(early) {
			names = append(names, g.name)
		}
	}
	return names
}
