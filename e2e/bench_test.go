//go:build linux

package e2e

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"boringterminal/internal/testbed"
	"boringterminal/internal/vt/workload"
)

// X keycodes.
const keyA, keyC, keyControl, keyAlt, key1 = 38, 54, 37, 64, 10

var shades = [2]color.RGBA{{255, 0, 0, 255}, {0, 0, 255, 255}}

func paint(c color.RGBA) string { return fmt.Sprintf("\x1b[48;2;%d;%d;%dm", c.R, c.G, c.B) }

// programs run inside sessions, as this test binary with their name for an argument.
var programs = map[string]func(){
	// agent redraws 30 times a second with a new status, and with a new title every so often if asked.
	"agent": func() {
		frames := strings.SplitAfter(string(workload.Named("agent").Generate(uint64(os.Getpid()), 200<<10)), "\x1b[?2026l")
		n := 0
		for range time.Tick(time.Second / 30) {
			if n++; len(os.Args) > 2 {
				fmt.Printf("\x1b]2;step %d\a", n)
			}
			fmt.Print(frames[n%len(frames)])
		}
	},
	"flood": func() {
		for data := workload.Named("log").Generate(1, 1<<20); ; {
			_, _ = os.Stdout.Write(data)
		}
	},
	// keys repaints the top row in the other shade for each key.
	"keys": func() {
		for n := 0; ; n++ {
			fmt.Print("\x1b[?25l\x1b[H" + paint(shades[n%2]) + "\x1b[2K\x1b[m")
			if _, err := os.Stdin.Read(make([]byte, 1)); err != nil {
				return
			}
		}
	},
}

// A bench is a window of 120x40 cells whose first session runs keys.
type bench struct {
	*testing.B
	in     *testbed.Instance
	window *testbed.Window
	top    image.Point // on the screen, in the top row
	width  int         // of that row, in pixels
}

func program(args ...string) []string {
	self, _ := os.Executable()
	return append([]string{"sh", "-c", `stty raw -echo; exec "$@"`, "sh", self}, args...)
}

func newBench(b *testing.B) *bench { return newBenchOf(b, testbed.Binary(b), "", "keys") }

// newBenchOf takes another build, a config file, and a program that answers keys as keys does.
func newBenchOf(b *testing.B, binary, config, name string) *bench {
	in := testbed.NewInstanceOf(b, binary)
	in.WriteConfig(config)
	display := testbed.NewDisplay(b, testbed.DisplayOptions{Width: 1600, Height: 1100})
	window := in.Launch(display, append([]string{"--size", "120x40", "-e"}, program(name)...)...)
	var row image.Rectangle
	testbed.Eventually(b, "the top row", func() bool { _, row = display.Screenshot().Find(shades[0]); return !row.Empty() })
	return &bench{b, in, window, row.Max.Sub(image.Pt(20, 5)), row.Dx()}
}

func (b *bench) start(n int, args ...string) {
	for range n {
		b.in.Open(append([]string{"--"}, program(args...)...)...)
	}
}

func (b *bench) report(times []time.Duration) {
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds()*1e3, "ms-median")
	b.ReportMetric(times[len(times)*99/100].Seconds()*1e3, "ms-p99")
}

// cpu returns the processor time that a process has used.
func cpu(pid int) (total time.Duration) {
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", pid))
	for _, thread := range threads {
		data, _ := os.ReadFile(thread)
		first, _, _ := strings.Cut(string(data), " ")
		ns, _ := strconv.Atoi(first)
		total += time.Duration(ns)
	}
	return total
}

// BenchmarkAgents reports the share of one core that each process uses while hidden sessions redraw
// like agents, and how many parts of the window are drawn meanwhile.
func BenchmarkAgents(b *testing.B) {
	for _, c := range []struct {
		name     string
		sessions int
		args     []string
	}{{"10", 10, []string{"agent", "titles"}}, {"10-steady-titles", 10, []string{"agent"}}, {"100", 100, []string{"agent", "titles"}}} {
		b.Run(c.name, func(tb *testing.B) {
			b := newBench(tb)
			b.start(c.sessions, c.args...)
			time.Sleep(2 * time.Second)
			service, window := b.in.ServicePid(), b.window.Pid()
			redraws, drawn := b.window.WatchRedraws(), 0
			serviceBefore, windowBefore := cpu(service), cpu(window)
			for tb.Loop() {
				for range 10 {
					time.Sleep(time.Second)
					drawn += len(redraws())
				}
			}
			b.ReportMetric(float64(drawn)/b.Elapsed().Seconds(), "redraws/s")
			b.ReportMetric(100*(cpu(service)-serviceBefore).Seconds()/b.Elapsed().Seconds(), "%core-service")
			b.ReportMetric(100*(cpu(window)-windowBefore).Seconds()/b.Elapsed().Seconds(), "%core-window")
		})
	}
}

// floodBeside starts a flood in a second pane, and gives the keyboard back to the first.
func (b *bench) floodBeside() {
	b.window.Key("ctrl+shift+d")
	testbed.Eventually(b, "a second session", func() bool { return len(b.in.List()) == 2 })
	self, _ := os.Executable()
	b.in.Send(b.in.List()[1].ID, "stty raw; "+self+" flood")
	b.window.Key("ctrl+shift+bracketleft")
	b.top.X -= b.width * 3 / 4
	time.Sleep(time.Second)
}

// fillTwoWindows gives each of two windows nine panes, of which all but the first stream like agents.
func (b *bench) fillTwoWindows() {
	fill := func(first int) {
		place := func(side string, anchor int) int {
			return b.in.Open(append([]string{side, strconv.Itoa(anchor), "--"}, program("agent", "titles")...)...)
		}
		second := place("--beside", first)
		for _, top := range []int{first, second, place("--beside", second)} {
			place("--below", place("--below", top))
		}
	}
	keys := b.in.Focused().ID
	fill(keys)
	b.in.Run(append([]string{"--new-window", "-e"}, program("agent")...)...)
	testbed.Eventually(b, "the second window", func() bool { return b.in.Focused().ID > keys })
	fill(b.in.Focused().ID)
	b.window.Xdotool("getwindowfocus", "windowmove", "%1", "500", "300") // clear of the first pane
	b.window.Focus()
	b.top.X -= b.width * 3 / 4
	time.Sleep(time.Second)
}

// BenchmarkKeyToPixel types in the focused session: alone, with nine agents and a flood hidden,
// with a flood in the other pane, and among the nine panes of one of two windows.
func BenchmarkKeyToPixel(b *testing.B) {
	for _, name := range []string{"quiet", "flood", "pair", "windows"} {
		b.Run(name, func(tb *testing.B) {
			b := newBench(tb)
			switch name {
			case "flood":
				b.start(9, "agent", "titles")
				b.start(1, "flood")
			case "pair":
				b.floodBeside()
			case "windows":
				b.fillTwoWindows()
			}
			var times []time.Duration
			for tb.Loop() {
				for n := range 300 {
					time.Sleep(time.Duration(30+n%23) * time.Millisecond)
					times = append(times, b.window.TimeKeys(b.top, shades[(n+1)%2], keyA))
				}
			}
			b.report(times)
		})
	}
}

// BenchmarkSwitch times Alt+1 and Alt+2 until the other session shows.
func BenchmarkSwitch(tb *testing.B) {
	b := newBench(tb)
	b.in.Open("--", "sh", "-c", "seq 100000; printf '\x1b[H"+paint(shades[1])+"\x1b[2K'; exec cat")
	var times []time.Duration
	for tb.Loop() {
		for n := range 100 {
			time.Sleep(100 * time.Millisecond)
			times = append(times, b.window.TimeKeys(b.top, shades[(n+1)%2], keyAlt, key1+byte(n+1)%2))
		}
	}
	b.report(times)
}

// BenchmarkInterrupt times Ctrl-C in a flood until the shell's prompt shows.
func BenchmarkInterrupt(tb *testing.B) {
	b := newBench(tb)
	id := b.in.Open("--focus")
	b.in.Send(id, `PS1='\[\e[H\e[48;2;0;0;255m\e[2K\e[m\]$ '`)
	self, _ := os.Executable()
	var times []time.Duration
	for tb.Loop() {
		for range 20 {
			b.in.Send(id, self+" flood")
			time.Sleep(500 * time.Millisecond)
			times = append(times, b.window.TimeKeys(b.top, shades[1], keyControl, keyC))
		}
	}
	b.report(times)
}
