//go:build linux

package e2e

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"boringterminal/internal/testbed/recording"
	"boringterminal/internal/vt/workload"
)

func init() {
	// recorded plays a real agent's output over and over, and discards the answers to its questions.
	programs["recorded"] = func() {
		go func() { _, _ = io.Copy(io.Discard, os.Stdin) }()
		r, err := recording.Read(os.Args[2])
		for err == nil {
			fmt.Print("\x1bc")
			err = r.Play(os.Stdout)
		}
	}
	// history fills a history of the default size with lines as wide as the window, and then rings.
	programs["history"] = func() {
		text := strings.ReplaceAll(string(workload.Named("log").Generate(uint64(os.Getpid()), 2<<20)), "\r\n", " ")
		var lines []byte
		for n := range 10_040 {
			lines = fmt.Appendf(lines, "%05d %s\r\n", n, text[n*113:][:113])
		}
		fmt.Print(string(lines) + "\a")
	}
}

func procFile(pid int, name string) string {
	data, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", pid, name))
	return string(data)
}

// processes returns the window, the service, and those of their children that are the program too.
func (b *bench) processes() []int {
	pids := []int{b.window.Pid(), b.in.ServicePid()}
	for _, parent := range pids {
		threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", parent))
		for _, thread := range threads {
			children, _ := os.ReadFile(thread)
			for child := range strings.FieldsSeq(string(children)) {
				if program, _ := os.Readlink("/proc/" + child + "/exe"); program == b.in.Binary {
					pid, _ := strconv.Atoi(child)
					pids = append(pids, pid)
				}
			}
		}
	}
	slices.Sort(pids)
	return slices.Compact(pids) // the service may be the window's child
}

// totalCPU includes the children that have ended, which the kernel counts in hundredths of a second.
func (b *bench) totalCPU() (total time.Duration) {
	for _, pid := range b.processes() {
		total += cpu(pid)
		_, stat, _ := strings.Cut(procFile(pid, "stat"), ") ")
		if fields := strings.Fields(stat); len(fields) > 14 {
			user, _ := strconv.Atoi(fields[13])
			system, _ := strconv.Atoi(fields[14])
			total += time.Duration(user+system) * 10 * time.Millisecond
		}
	}
	return total
}

func (b *bench) totalMiB() (total float64) {
	for _, pid := range b.processes() {
		var kb float64
		_, rest, _ := strings.Cut(procFile(pid, "smaps_rollup"), "\nPss:")
		_, _ = fmt.Sscan(rest, &kb)
		total += kb / 1024
	}
	return total
}

// BenchmarkRecordedAgents has each build hide ten real agents, two of each, for as long as the longest
// recording lasts. It reports the share of one core that all of a build's processes use.
func BenchmarkRecordedAgents(b *testing.B) {
	sides := bothBuilds(b, "", "keys")
	for n := range 10 {
		for _, side := range sides {
			side.start(1, "recorded", recording.Agents[n%len(recording.Agents)])
		}
		time.Sleep(700 * time.Millisecond)
	}
	before := [2]time.Duration{sides[0].totalCPU(), sides[1].totalCPU()}
	for b.Loop() {
		time.Sleep(68 * time.Second)
	}
	share := func(i int) float64 { return 100 * (sides[i].totalCPU() - before[i]).Seconds() / b.Elapsed().Seconds() }
	reportRatio(b, "%core", share(0), share(1))
}

// BenchmarkHundredSessions reports the proportional set size of all of a build's processes. Each build
// is alone while it is measured, so that it has the whole of the libraries that it loads.
func BenchmarkHundredSessions(b *testing.B) {
	var mib [2]float64
	for b.Loop() {
		for i, binary := range builds(b) {
			side := newBenchOf(b, binary, "", "keys")
			self, _ := os.Executable()
			for range 100 {
				side.in.Run("wait", strconv.Itoa(side.in.Open("--", "sh", "-c", `stty raw; "$0" history; exec cat`, self)), "--until", "needs-you")
			}
			time.Sleep(10 * time.Second)
			mib[i] = side.totalMiB()
			side.window.Kill()
			side.in.Run("service", "stop", "--force")
		}
	}
	reportRatio(b, "MiB", mib[0], mib[1])
}
