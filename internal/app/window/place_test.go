package window

import (
	"image"
	"testing"
)

func TestAWindowComesBackOnAScreen(t *testing.T) {
	for _, c := range []struct {
		name         string
		bounds, want image.Rectangle
		exact, found bool
	}{
		{"on the second monitor", image.Rect(1100, 50, 1500, 350), image.Rect(1100, 50, 1500, 350), false, true},
		{"under a panel", image.Rect(0, 0, 400, 300), image.Rect(0, 30, 400, 330), false, true},
		{"on a monitor that has gone", image.Rect(-3000, 0, -1000, 300), image.Rect(0, 30, 1000, 330), false, false},
		{"asked to be larger", image.Rect(0, 30, 400, 2000), image.Rect(0, 30, 400, 2000), true, true},
	} {
		areas := []image.Rectangle{image.Rect(0, 30, 1000, 800), image.Rect(1000, 0, 2000, 800)}
		if got, found := onScreen(c.bounds, areas, c.exact); got != c.want || found != c.found {
			t.Errorf("%s: got %v and %v", c.name, got, found)
		}
	}
}
