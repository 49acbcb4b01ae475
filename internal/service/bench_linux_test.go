package service

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"boringterminal/internal/client"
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

// BenchmarkSessionMemory reports what each further session costs, and the CPU that they use at rest.
func BenchmarkSessionMemory(b *testing.B) {
	for _, c := range []struct{ sessions, cols, rows, lines int }{
		{40, 120, 40, 0}, {40, 120, 40, 10_040},
		{100, 120, 40, 10_040}, {10, 120, 40, 100_040}, {40, 400, 120, 0}, {40, 400, 120, 10_120},
	} {
		b.Run(fmt.Sprintf("%d-sessions-%dx%d-%d-lines", c.sessions, c.cols, c.rows, c.lines), func(b *testing.B) {
			in := prepare(b)
			in.write("config", "scrollback = 100000\n")
			in.connect(client.Options{})
			in.fill(1, c.cols, c.rows, c.lines)
			before := in.restingKB()
			for b.Loop() {
				in.fill(c.sessions, c.cols, c.rows, c.lines)
				after := in.restingKB()
				b.ReportMetric((after-before)/float64(c.sessions), "KB/session")
				before = after
			}
			used := in.cpu()
			time.Sleep(5 * time.Second)
			b.ReportMetric(float64((in.cpu() - used).Microseconds()), "µs-idle-in-5s")
			in.upgrade()
			b.ReportMetric((in.restingKB()-before)/float64(c.sessions), "KB/session-added-by-upgrade")
		})
	}
}
