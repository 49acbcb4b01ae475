//go:build linux

package e2e

import (
	"crypto/rand"
	"fmt"
	"image"
	"image/color"
	"io"
	"os"
	"slices"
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

// bluePrompt paints the top row, and stays off it, since readline may erase the rest of its own.
const bluePrompt = `PS1='\e[H\e[48;2;0;0;255m\e[2K\e[m\n$ '`

func init() {
	// stream floods at eight times the link's rate. Unlike flood it leaves a processor free, as a real host would.
	programs["stream"] = func() {
		data := workload.Named("log").Generate(1, 100e3)
		for range time.Tick(10 * time.Millisecond) {
			_, _ = os.Stdout.Write(data)
		}
	}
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
			run(b, box, func(command ...string) int {
				command = append([]string{"sh", "-c", `printf '\n\n\nready\n'; exec "$@"`, "sh"}, command...)
				args := append([]string{"--focus", "--host", box.name, "--"}, command...)
				if way == "ssh" {
					args = append(append([]string{"--focus", "--"}, box.sshCommand()...), "-t", shellquote.Join(command...))
				} else {
					box.add()
				}
				id := b.in.Open(args...)
				b.in.AwaitText(id, "ready")
				time.Sleep(500 * time.Millisecond)
				return id
			})
		})
	}
}

func (b *bench) timeEchoes() {
	var times []time.Duration
	for b.Loop() {
		for n := range 25 {
			time.Sleep(time.Duration(30+n%23) * time.Millisecond)
			times = append(times, b.window.TimeKeys(b.top, shades[(n+1)%2], keyA))
		}
	}
	b.report(times)
}

// BenchmarkHostLog times an 18 MB log, until the prompt shows, and checks that the history has all of it.
func BenchmarkHostLog(tb *testing.B) {
	besideSSH(tb, func(b *bench, box *box, open func(...string) int) {
		log := string(workload.Named("log").Generate(1, 18e6))
		box.write("text", log)
		box.far.WriteConfig("scrollback = 1000000\n")
		id := open("bash", "--norc")
		var times []time.Duration
		for b.Loop() {
			b.in.Send(id, bluePrompt+"; clear; read -rn1; cat "+box.dir+"/text")
			time.Sleep(time.Second)
			times = append(times, b.window.TimeKeys(b.top, shades[1], keyA))
		}
		b.report(times)
		for _, s := range box.far.List() {
			kept := box.far.Run("get", strconv.Itoa(s.ID), "--history")
			if got, want := strings.Count(kept, "\n"), strings.Count(log, "\n"); got < want {
				b.Errorf("the host has %d lines of %d", got, want)
			}
		}
	})
}

// BenchmarkHostInterrupt times Ctrl-C in a flood, until the prompt shows.
func BenchmarkHostInterrupt(tb *testing.B) {
	besideSSH(tb, func(b *bench, _ *box, open func(...string) int) {
		id := open("bash", "--norc")
		self, _ := os.Executable()
		var times []time.Duration
		for b.Loop() {
			for range 3 {
				b.in.Send(id, bluePrompt+"; "+self+" flood")
				time.Sleep(1500 * time.Millisecond)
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
	for _, load := range []string{"flood", "stream", "pictures", "upload"} {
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

// BenchmarkHostSwitch times a switch to a far session that has changed since it was last seen,
// until its last picture shows and until its present one does.
func BenchmarkHostSwitch(tb *testing.B) {
	b := newBench(tb)
	box := newBox(tb, b.in, farAway).add()
	pictures := [2]color.RGBA{shades[1], {0, 255, 0, 255}}
	fill := func(c color.RGBA) string { return "printf '\x1b[H" + paint(c) + "\x1b[2K'; read -r _; " }
	id := box.open("sh", "-c", "while :; do "+fill(pictures[0])+fill(pictures[1])+"done")
	row, farID := byte(len(b.in.List())-1), box.far.List()[0].ID
	b.in.Run("focus", strconv.Itoa(id))
	b.window.TimeKeys(b.top, pictures[0])
	var last, present []time.Duration
	for tb.Loop() {
		for n := range 6 {
			b.window.TimeKeys(b.top, shades[0], keyAlt, key1)
			time.Sleep(200 * time.Millisecond)
			box.far.Send(farID, "")
			time.Sleep(200 * time.Millisecond)
			took := b.window.TimeKeys(b.top, pictures[n%2], keyAlt, key1+row)
			last, present = append(last, took), append(present, took+b.window.TimeKeys(b.top, pictures[(n+1)%2]))
		}
	}
	b.ReportMetric(median(last), "ms-last")
	b.ReportMetric(median(present), "ms-present")
}

// median is in milliseconds.
func median(times []time.Duration) float64 {
	return slices.Sorted(slices.Values(times))[len(times)/2].Seconds() * 1e3
}

// BenchmarkHostHiddenAgents reports what ten far programs that stream unseen cost the link.
func BenchmarkHostHiddenAgents(b *testing.B) {
	agent := program("agent", "titles")
	for _, way := range []string{"ssh", "host"} {
		b.Run(way, func(b *testing.B) {
			box := newBox(b, testbed.NewInstance(b), farAway)
			if way == "ssh" {
				all := strings.Repeat(shellquote.Join(agent...)+" </dev/tty & ", 10) + "wait"
				box.near.AwaitText(box.near.Open(append(append([]string{"--"}, box.sshCommand()...), "-t", all)...), " ")
			} else {
				box.add()
				for range 10 {
					box.open(agent...)
				}
			}
			time.Sleep(2 * time.Second)
			before := box.received()
			for b.Loop() {
				time.Sleep(4 * time.Second)
			}
			b.ReportMetric(float64(box.received()-before)/1e3/b.Elapsed().Seconds(), "KB/s")
			if list := box.near.List(); !strings.Contains(list[len(list)-1].Title, "step") {
				b.Errorf("the agents do not stream: %+v", list)
			}
		})
	}
}

// BenchmarkHostDeadLink reports how long a cut takes to show, and the link to come back after it.
// A plain ssh is cut with it, and has hung for as long as it has not ended.
func BenchmarkHostDeadLink(b *testing.B) {
	box := newBox(b, testbed.NewInstance(b), farAway).add()
	plain := box.near.Open(append(append([]string{"--"}, box.sshCommand()...), "-t", "echo ready; cat")...)
	box.near.AwaitText(plain, "ready")
	timed := func(change func(), state string) float64 {
		change()
		start := time.Now()
		box.await(state)
		return time.Since(start).Seconds()
	}
	for b.Loop() {
		cut := time.Now()
		b.ReportMetric(timed(box.cut, "retrying"), "s-shown")
		time.Sleep(5 * time.Second) // so that a login has been given up too
		if box.near.Session(plain).State != "exited" {
			b.ReportMetric(time.Since(cut).Seconds(), "s-ssh-hung")
		}
		b.ReportMetric(timed(box.mend, "connected"), "s-back")
	}
}

// BenchmarkHostsIdle reports the share of a core that the service and the relays use for ten hosts
// of 25 sessions, and then how long list takes once they have all fallen silent.
func BenchmarkHostsIdle(b *testing.B) {
	near := testbed.NewInstance(b)
	var boxes []*box
	var pids []int
	for i := range 10 {
		box := newBox(b, near, boxOptions{name: fmt.Sprint("box", i)}).add()
		for range 25 {
			box.open("cat")
		}
		boxes, pids = append(boxes, box), append(pids, near.Session(box.listed().ID).Pid)
	}
	pids = append(pids, near.ServicePid())
	used := func() (total time.Duration) {
		for _, pid := range pids {
			total += cpu(pid)
		}
		return total
	}
	time.Sleep(2 * time.Second)
	before := used()
	for b.Loop() {
		time.Sleep(8 * time.Second)
	}
	b.ReportMetric(100*(used()-before).Seconds()/b.Elapsed().Seconds(), "%core")

	for _, box := range boxes {
		box.cut()
		defer box.mend()
	}
	var times []time.Duration
	for range 9 {
		start := time.Now()
		near.Run("list")
		times = append(times, time.Since(start))
	}
	b.ReportMetric(median(times), "ms-list")
}
