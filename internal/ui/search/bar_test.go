package search

import (
	"image"
	"testing"

	"boringterminal/internal/kit"
	"boringterminal/internal/kit/kittest"
)

func TestTheCountDoesNotDenyOtherSessionsMatches(t *testing.T) {
	b := bar{all: true}
	b.query.Set("x")
	nowhere := b.count()
	b.results = []result{{id: 2, count: 1}}
	if elsewhere := b.count(); nowhere != "No matches" || elsewhere != "None here" {
		t.Errorf("got %q, and with a match elsewhere %q", nowhere, elsewhere)
	}
}

func TestSearchBarAvoidsTheMatch(t *testing.T) {
	b := &bar{index: 2, total: 7}
	b.query.Set("x")
	for match, wantTop := range map[image.Rectangle]bool{image.Rect(0, 10, 50, 30): true, image.Rect(700, 10, 750, 30): false} {
		c := kittest.Canvas(800, 600)
		b.draw(c, image.Rect(0, 0, 800, 600), match, kit.Nowhere)
		if count := kittest.Find(c.Scene, "2 of 7"); count.Empty() || (count.Min.Y < 300) != wantTop {
			t.Errorf("with a match at %v the count is at %v", match, count)
		}
	}
}
