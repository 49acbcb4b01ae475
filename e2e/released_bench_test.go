//go:build linux

package e2e

import (
	"fmt"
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

// builds returns this build and the first release.
func builds(b *testing.B) [2]string {
	if os.Getenv(envReleased) == "" {
		b.Fatalf("%s is not set; run this with make bench", envReleased)
	}
	return [2]string{testbed.Binary(b), os.Getenv(envReleased)}
}

// bothBuilds opens them side by side, each running a program that answers keys.
func bothBuilds(b *testing.B, config, name string) (sides [2]*bench) {
	for i, binary := range builds(b) {
		sides[i] = newBenchOf(b, binary, config, name)
	}
	time.Sleep(2 * time.Second)
	return sides
}

func reportRatio(b *testing.B, unit string, now, released float64) {
	b.ReportMetric(now, unit)
	b.ReportMetric(released, unit+"-released")
	b.ReportMetric(now/released, "ratio")
}

// besideRelease measures both builds in turn. It reports the median of each, and their ratio.
func besideRelease(b *testing.B, config, name, unit string, rounds int, measure func(*bench) float64) {
	sides := bothBuilds(b, config, name)
	var figures [2][]float64
	for b.Loop() {
		for range rounds {
			for i, side := range sides {
				figures[i] = append(figures[i], measure(side))
			}
		}
	}
	median := func(all []float64) float64 { slices.Sort(all); return all[len(all)/2] }
	reportRatio(b, unit, median(figures[0]), median(figures[1]))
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
