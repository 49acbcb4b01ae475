package service

import (
	"encoding/base64"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"boringterminal/internal/client"
	"boringterminal/internal/input"
	"boringterminal/internal/wire"
)

// agent redraws as a coding agent does, so many times a second, changing its title and status as it goes.
func agent(rate string) error {
	perSecond, err := strconv.Atoi(rate)
	for i := 0; err == nil; i++ {
		frame := fmt.Sprintf("\x1b[?2026h\x1b]2;step %d\a\x1b]7501;state=working:app=agent:msg=%s\a", i, base64.StdEncoding.EncodeToString(fmt.Append(nil, "reading file ", i)))
		frame += strings.Repeat("\x1b[2K\x1b[1A", 11) + fmt.Sprintf("\x1b[2K\x1b[G● finished step %d\n╭%s╮\n", i, strings.Repeat("─", 100))
		for row := range 10 {
			frame += fmt.Sprintf("\x1b[2m│\x1b[22m \x1b[38;2;%d;120;200m%s\x1b[39m\n", row*20, strings.Repeat("thinking ", 4+(i+row)%7))
		}
		_, err = os.Stdout.WriteString(frame + "\x1b[?2026l")
		time.Sleep(time.Second / time.Duration(perSecond))
	}
	return err
}

// fill opens sessions of one size, each with so many full lines.
func (in *instance) fill(sessions, cols, rows, lines int) {
	script := fmt.Sprintf(`yes %s | head -n %d; printf '\a'; exec cat`, strings.Repeat("0123456789", cols)[:cols-1], lines)
	for range sessions {
		in.wait(in.open(wire.Open{Cols: cols, Rows: rows, Command: []string{"sh", "-c", script}}), wire.NeedsYou)
	}
}

// BenchmarkUpgradePause reports the longest that a session's output goes unread during an upgrade
// of 100 sessions with 10,000 full lines each.
func BenchmarkUpgradePause(b *testing.B) {
	in := prepare(b)
	in.write("config", "save-scrollback = false\n")
	in.connect(client.Options{})
	in.fill(100, 120, 40, 10_040)
	self, _ := os.Executable()
	in.open(wire.Open{Command: []string{self, "stopwatch", in.path("longest")}})
	in.await("the stopwatch", func() bool { return in.read("longest") != "" })
	time.Sleep(4 * time.Second) // for the histories to be compressed
	for b.Loop() {
		in.upgrade()
		in.list()
	}
	time.Sleep(100 * time.Millisecond)
	longest, err := time.ParseDuration(in.read("longest"))
	in.must(err)
	b.ReportMetric(float64(longest.Milliseconds()), "ms-longest-pause")
}

// stopwatch asks its terminal a question every 5 ms, and keeps in a file the longest wait for an answer.
func stopwatch(file string) error {
	stty := exec.Command("stty", "raw", "-echo")
	stty.Stdin = os.Stdin
	err := stty.Run()
	for longest := time.Duration(0); err == nil; time.Sleep(5 * time.Millisecond) {
		start := time.Now()
		fmt.Print("\x1b[5n")
		if _, err = os.Stdin.Read(make([]byte, 16)); time.Since(start) > longest {
			longest = time.Since(start)
			err = os.WriteFile(file, []byte(longest.String()), 0o600)
		}
	}
	return err
}

// BenchmarkKeyToFrame reports the time from a key's leaving the window to the frame that echoes it,
// with and without a flood in another session.
func BenchmarkKeyToFrame(b *testing.B) {
	for name, other := range map[string]string{"quiet": "read x", "flood": "stty raw; yes 'the build passed and the tests are running\r'"} {
		b.Run(name, func(b *testing.B) {
			in := startService(b)
			in.run(other)
			id, frames := in.run(`stty raw -echo; printf '\a'; exec cat`), make(chan struct{}, 1)
			in.wait(id, wire.NeedsYou)
			_, err := in.Attach(in.ctx, func(event client.Event) {
				if _, ok := event.(client.Frame); ok {
					frames <- struct{}{}
				}
			})
			in.must(err)
			v := in.Viewer()
			v.Show(showing(id, 120, 40))
			<-frames
			var times []time.Duration
			for b.Loop() {
				for range 300 {
					v.Credit(id)
					time.Sleep(3 * time.Millisecond)
					start := time.Now()
					v.Key(id, input.Key{Code: 'a', Text: "a"})
					<-frames
					times = append(times, time.Since(start))
				}
			}
			slices.Sort(times)
			b.ReportMetric(float64(times[len(times)/2].Microseconds()), "µs-median")
			b.ReportMetric(float64(times[len(times)*99/100].Microseconds()), "µs-p99")
		})
	}
}

// BenchmarkFlood sends log text through a real pty, with no window.
func BenchmarkFlood(b *testing.B) {
	in := startService(b)
	var text strings.Builder
	for i := 0; text.Len() < 4<<20; i++ {
		text.WriteString(strings.Repeat("the build passed ", 10)[:20+i*37%140] + "\r\n")
	}
	in.write("log", text.String())
	b.SetBytes(int64(16 * text.Len()))
	script := "stty raw; cat" + strings.Repeat(" "+in.path("log"), 16)
	for b.Loop() {
		in.wait(in.open(wire.Open{Cols: 120, Rows: 40, Command: []string{"sh", "-c", script}}), wire.Exited)
	}
}
