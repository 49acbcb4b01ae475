//go:build linux

package e2e

import (
	"fmt"
	"image"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"boringterminal/internal/testbed"
)

// envReleased names a build of the first release. "make bench" sets it.
const envReleased = "BORINGTERMINAL_RELEASED_BINARY"

func init() {
	// pages repaints the whole screen with other source code for each key, and the top row in the other shade.
	programs["pages"] = func() {
		words := strings.Fields("if err != nil { return x => y <= z } for i := range items -> value === other && done || retry // note")
		for n := 0; ; n++ {
			page := "\x1b[?25l\x1b[?2026h\x1b[H" + paint(shades[n%2]) + "\x1b[2K\x1b[m"
			for row := range 39 {
				page += "\r\n\x1b[2K"
				for i := range 20 {
					page += fmt.Sprintf("\x1b[3%dm%s ", 1+(row+i)%7, words[(n*7+row*3+i)%len(words)])
				}
			}
			fmt.Print(page + "\x1b[?2026l")
			if _, err := os.Stdin.Read(make([]byte, 1)); err != nil {
				return
			}
		}
	}
}

// besideRelease opens this build and the first release, each running a program that answers keys, and
// measures them in turn. It reports the median of each, and their ratio.
func besideRelease(b *testing.B, config, name, unit string, rounds int, measure func(*bench) float64) {
	if os.Getenv(envReleased) == "" {
		b.Fatalf("%s is not set; run this with make bench", envReleased)
	}
	var sides [2]*bench
	for i, binary := range []string{testbed.Binary(b), os.Getenv(envReleased)} {
		in := testbed.NewInstanceOf(b, binary)
		in.WriteConfig(config)
		display := testbed.NewDisplay(b, testbed.DisplayOptions{Width: 1600, Height: 1100})
		window := in.Launch(display, append([]string{"--size", "120x40", "-e"}, program(name)...)...)
		var row image.Rectangle
		testbed.Eventually(b, "the top row", func() bool { _, row = display.Screenshot().Find(shades[0]); return !row.Empty() })
		sides[i] = &bench{b, in, window, image.Pt(row.Max.X-20, row.Max.Y-5), row.Dx()}
	}
	time.Sleep(2 * time.Second)
	var figures [2][]float64
	for b.Loop() {
		for range rounds {
			for i, side := range sides {
				figures[i] = append(figures[i], measure(side))
			}
		}
	}
	median := func(all []float64) float64 { slices.Sort(all); return all[len(all)/2] }
	now, released := median(figures[0]), median(figures[1])
	b.ReportMetric(now, unit)
	b.ReportMetric(released, unit+"-released")
	b.ReportMetric(now/released, "ratio")
}

// typeKeys presses an even number of keys, and returns the time until each showed.
func (b *bench) typeKeys(pairs int) (times []time.Duration) {
	for n := range 2 * pairs {
		time.Sleep(time.Duration(30+n%23) * time.Millisecond)
		times = append(times, b.window.TimeKeys(b.top, shades[(n+1)%2], keyA))
	}
	slices.Sort(times)
	return times
}

func BenchmarkBesideRelease(b *testing.B) {
	b.Run("key-to-pixel", func(b *testing.B) {
		besideRelease(b, "", "keys", "ms", 15, func(b *bench) float64 { return b.typeKeys(5)[5].Seconds() * 1e3 })
	})
	b.Run("throughput", func(b *testing.B) {
		const size = 100 << 20
		self, _ := os.Executable()
		besideRelease(b, "", "keys", "MB/s", 9, func(b *bench) float64 {
			id := b.in.Open("--focus", "--", "sh", "-c", fmt.Sprintf("stty raw; read go; '%s' flood | head -c %d", self, size))
			time.Sleep(300 * time.Millisecond)
			start := time.Now()
			b.in.Run("send", strconv.Itoa(id), "\n")
			b.in.Run("wait", strconv.Itoa(id), "--until", "exited")
			defer b.in.Run("close", strconv.Itoa(id))
			return size / 1e6 / time.Since(start).Seconds()
		})
	})
	// The first release draws Fira Code without its ligatures.
	for name, config := range map[string]string{"full-frame": "", "full-frame-ligatures": "font-family = Fira Code\n"} {
		b.Run(name, func(b *testing.B) {
			besideRelease(b, config, "pages", "ms-cpu", 11, func(b *bench) float64 {
				before := cpu(b.window.Pid())
				frames := len(b.typeKeys(5))
				return (cpu(b.window.Pid()) - before).Seconds() * 1e3 / float64(frames)
			})
		})
	}
}
