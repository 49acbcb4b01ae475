//go:build linux

package e2e

import (
	"crypto/rand"
	"fmt"
	"image"
	"io"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/kballard/go-shellquote"

	"boringterminal/internal/testbed"
	"boringterminal/internal/vt/workload"
)

// These benchmarks run through real OpenSSH at 100 ms and 10 Mbit/s.
var farAway = boxOptions{trip: 100 * time.Millisecond, rate: 10e6 / 8}

const bluePrompt = `PS1='\[\e[H\e[48;2;0;0;255m\e[2K\e[m\]$ '`

func init() {
	// pictures shows one image of noise after another, in the second row.
	programs["pictures"] = func() {
		for {
			fmt.Print("\x1b[2H\x1b_Ga=T,q=2,i=1,f=24,s=512,v=512,C=1,m=1;\x1b\\")
			for range 3 * 512 * 512 / 3072 {
				var chunk strings.Builder
				for chunk.Len() < 4096 {
					chunk.WriteString(rand.Text()[:16])
				}
				fmt.Print("\x1b_Gm=1;" + chunk.String() + "\x1b\\")
			}
			fmt.Print("\x1b_Gm=0;\x1b\\")
			time.Sleep(500 * time.Millisecond)
		}
	}
}

// besideSSH runs a benchmark over plain ssh and then on a host. open starts a command there, focused.
func besideSSH(tb *testing.B, run func(b *bench, box *box, open func(command ...string) int)) {
	for _, way := range []string{"ssh", "host"} {
		tb.Run(way, func(tb *testing.B) {
			b := newBench(tb)
			box := newBox(tb, b.in, farAway)
			if way == "host" {
				box.add()
			}
			run(b, box, func(command ...string) int {
				args := append([]string{"--focus", "--host", box.name, "--"}, command...)
				if way == "ssh" {
					args = append(append([]string{"--focus", "--"}, box.sshCommand()...), "-t", shellquote.Join(command...))
				}
				id := b.in.Open(args...)
				time.Sleep(3 * time.Second)
				return id
			})
		})
	}
}

func (b *bench) timeEchoes() {
	var times []time.Duration
	for b.Loop() {
		for n := range 100 {
			time.Sleep(time.Duration(30+n%23) * time.Millisecond)
			times = append(times, b.window.TimeKeys(b.top, shades[(n+1)%2], keyA))
		}
	}
	b.report(times)
}

// BenchmarkHostLog times an 18 MB log, until the prompt shows.
func BenchmarkHostLog(tb *testing.B) {
	besideSSH(tb, func(b *bench, box *box, open func(...string) int) {
		box.write("text", string(workload.Named("log").Generate(1, 18e6)))
		id := open("bash", "--norc")
		var times []time.Duration
		for b.Loop() {
			b.in.Send(id, bluePrompt+"; clear; read -rn1; cat "+box.dir+"/text")
			time.Sleep(time.Second)
			times = append(times, b.window.TimeKeys(b.top, shades[1], keyA))
		}
		b.report(times)
	})
}

// BenchmarkHostInterrupt times Ctrl-C in a flood, until the prompt shows.
func BenchmarkHostInterrupt(tb *testing.B) {
	besideSSH(tb, func(b *bench, _ *box, open func(...string) int) {
		id := open("bash", "--norc")
		self, _ := os.Executable()
		var times []time.Duration
		for b.Loop() {
			for range 10 {
				b.in.Send(id, bluePrompt+"; "+self+" flood")
				time.Sleep(2 * time.Second)
				times = append(times, b.window.TimeKeys(b.top, shades[1], keyControl, keyC))
			}
		}
		b.report(times)
	})
}

// BenchmarkHostKeyToPixel types in a far session.
func BenchmarkHostKeyToPixel(tb *testing.B) {
	besideSSH(tb, func(b *bench, _ *box, open func(...string) int) {
		open(program("keys")...)
		b.timeEchoes()
	})
}

// BenchmarkHostKeyBeside types in a far session beside another that floods or shows images, and beside an upload.
func BenchmarkHostKeyBeside(tb *testing.B) {
	for _, load := range []string{"flood", "pictures", "upload"} {
		tb.Run(load, func(tb *testing.B) {
			b := newBench(tb)
			box := newBox(tb, b.in, farAway).add()
			keys := strconv.Itoa(box.open(program("keys")...))
			if load == "upload" {
				go func() { _, _ = box.link().Upload(tb.Context(), "noise", io.LimitReader(rand.Reader, 1e9), 1e9) }()
			} else {
				b.in.Open(append([]string{"--host", box.name, "--beside", keys, "--"}, program(load)...)...)
				b.top = b.top.Sub(image.Pt(b.width*3/4, 0))
			}
			b.in.Run("focus", keys)
			time.Sleep(2 * time.Second)
			b.timeEchoes()
		})
	}
}

// BenchmarkHostSwitch times a switch to a far session that was seen before, and back.
func BenchmarkHostSwitch(tb *testing.B) {
	b := newBench(tb)
	box := newBox(tb, b.in, farAway).add()
	id := box.open("sh", "-c", "printf '\x1b[H"+paint(shades[1])+"\x1b[2K'; exec cat")
	row := byte(len(b.in.List()) - 1)
	b.in.Run("focus", strconv.Itoa(id))
	time.Sleep(time.Second)
	var times []time.Duration
	for tb.Loop() {
		for range 20 {
			b.window.TimeKeys(b.top, shades[0], keyAlt, key1)
			time.Sleep(300 * time.Millisecond)
			times = append(times, b.window.TimeKeys(b.top, shades[1], keyAlt, key1+row))
			time.Sleep(300 * time.Millisecond)
		}
	}
	b.report(times)
}

// BenchmarkHostHiddenAgents reports what ten far sessions that stream unseen cost the link.
func BenchmarkHostHiddenAgents(b *testing.B) {
	box := newBox(b, testbed.NewInstance(b), farAway).add()
	for range 10 {
		box.open(program("agent", "titles")...)
	}
	time.Sleep(2 * time.Second)
	before := box.received()
	for b.Loop() {
		time.Sleep(10 * time.Second)
	}
	b.ReportMetric(float64(box.received()-before)/1e3/b.Elapsed().Seconds(), "KB/s")
}

// BenchmarkHostDeadLink reports how long a cut takes to show, and the link to come back after it.
func BenchmarkHostDeadLink(b *testing.B) {
	box := newBox(b, testbed.NewInstance(b), farAway).add()
	timed := func(change func(), state string) float64 {
		change()
		start := time.Now()
		box.await(state)
		return time.Since(start).Seconds()
	}
	for b.Loop() {
		b.ReportMetric(timed(box.cut, "retrying"), "s-shown")
		time.Sleep(20 * time.Second)
		b.ReportMetric(timed(box.mend, "connected"), "s-back")
	}
}

// BenchmarkHostsIdle reports the share of a core that the service and the relays use for ten hosts of 25 sessions.
func BenchmarkHostsIdle(b *testing.B) {
	near := testbed.NewInstance(b)
	var pids []int
	for i := range 10 {
		box := newBox(b, near, boxOptions{name: fmt.Sprint("box", i)}).add()
		for range 25 {
			box.open("cat")
		}
		pids = append(pids, near.Session(box.listed().ID).Pid)
	}
	pids = append(pids, near.ServicePid())
	used := func() (total time.Duration) {
		for _, pid := range pids {
			total += cpu(pid)
		}
		return total
	}
	time.Sleep(5 * time.Second)
	before := used()
	for b.Loop() {
		time.Sleep(20 * time.Second)
	}
	b.ReportMetric(100*(used()-before).Seconds()/b.Elapsed().Seconds(), "%core")
}
