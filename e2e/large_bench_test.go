//go:build linux

package e2e

import (
	"fmt"
	"image"
	"strings"
	"testing"
	"time"

	"boringterminal/internal/testbed"
	"boringterminal/internal/vt/workload"
)

// BenchmarkLargeScreen reports how often the picture changes in a window of 3840x2160 pixels at
// scale 2, while the wheel turns or a key repeats 120 times a second.
func BenchmarkLargeScreen(b *testing.B) {
	const wheelUp, keyJ = 4, 44
	source := strings.ReplaceAll(string(workload.Named("source").Generate(1, 2<<20)), "\r", "")
	for _, c := range []struct {
		name, command, shows string
		repeat               func(*testbed.Display)
	}{
		{"history", `tr '\n' ' ' <text.c; echo the end; exec cat`, "the end", func(d *testbed.Display) { d.TapButton(wheelUp) }},
		{"neovim", `exec nvim --clean -n '+set number' '+normal L' text.c`, "text.c", func(d *testbed.Display) { d.TapKey(keyJ) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			var rates [2]float64
			for b.Loop() {
				for i, binary := range builds(b) {
					in := testbed.NewInstanceOf(b, binary)
					testbed.WriteFile(b, in.Home+"/text.c", source, 0o600)
					window := in.Launch(testbed.NewDisplay(b, testbed.DisplayOptions{Width: 3840, Height: 2160, Scale: 2}))
					window.Resize(3840, 2160)
					time.Sleep(time.Second)
					id := in.Focused().ID
					in.Send(id, fmt.Sprintf("clear; %s", c.command))
					in.AwaitText(id, c.shows)
					rates[i] = picturesPerSecond(window, c.repeat)
					window.Kill()
				}
			}
			reportRatio(b, "pictures/s", rates[0], rates[1])
		})
	}
}

// picturesPerSecond counts the redraws of a point that scrolling text passes through.
func picturesPerSecond(w *testbed.Window, repeat func(*testbed.Display)) float64 {
	const seconds, perSecond = 5, 120
	point := image.Pt(700, 1000)
	w.Move(point)
	time.Sleep(3 * time.Second)
	redraws, pictures := w.WatchRedraws(), 0
	tick := time.NewTicker(time.Second / perSecond)
	defer tick.Stop()
	start := time.Now()
	for range seconds * perSecond {
		<-tick.C
		repeat(w.Display)
	}
	elapsed := time.Since(start)
	for _, part := range redraws() {
		if point.In(part) {
			pictures++
		}
	}
	return float64(pictures) / elapsed.Seconds()
}
