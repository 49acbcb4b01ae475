package service

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"boringterminal/internal/wire"
)

// cpu returns the processor time that the service has used.
func (in *instance) cpu() (total time.Duration) {
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", in.Service().PID))
	for _, thread := range threads {
		var used time.Duration
		data, _ := os.ReadFile(thread)
		_, _ = fmt.Sscan(string(data), &used)
		total += used
	}
	return total
}

// restingKB returns the service's private memory once it has saved what was printed.
func (in *instance) restingKB() (kb float64) {
	time.Sleep(5 * time.Second)
	data, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", in.Service().PID))
	in.must(err)
	_, rest, _ := strings.Cut(string(data), "RssAnon:")
	_, err = fmt.Sscan(rest, &kb)
	in.must(err)
	return kb
}

// BenchmarkTenAgents reports the service's share of one core while ten hidden sessions redraw
// 30 times a second, with a window listening.
func BenchmarkTenAgents(b *testing.B) {
	in := startService(b)
	in.window()
	self, _ := os.Executable()
	for range 10 {
		in.wait(in.open(wire.Open{Cols: 120, Rows: 40, Command: []string{self, "agent", "30"}}), wire.Working)
	}
	before := in.cpu()
	for b.Loop() {
		time.Sleep(3 * time.Second)
	}
	b.ReportMetric(100*(in.cpu()-before).Seconds()/b.Elapsed().Seconds(), "%core")
}

// BenchmarkSessionMemory reports what each further session of 120x40 cells costs, and the CPU that they use at rest.
func BenchmarkSessionMemory(b *testing.B) {
	for name, lines := range map[string]int{"empty": 0, "10000-lines": 10_040} {
		b.Run(name, func(b *testing.B) {
			const sessions = 40
			in := startService(b)
			in.fill(1, lines)
			before := in.restingKB()
			for b.Loop() {
				in.fill(sessions, lines)
				after := in.restingKB()
				b.ReportMetric((after-before)/sessions, "KB/session")
				before = after
			}
			used := in.cpu()
			time.Sleep(5 * time.Second)
			b.ReportMetric(float64((in.cpu() - used).Microseconds()), "µs-idle-in-5s")
		})
	}
}
