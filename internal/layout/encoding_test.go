package layout

import (
	"image"
	"os"
	"slices"
	"strings"
	"testing"
)

// The first release's window saved this layout.
func TestFirstReleaseCarriesOver(t *testing.T) {
	data, err := os.ReadFile("testdata/version1.json")
	if err != nil {
		t.Fatal(err)
	}
	l, err := Decode(data)
	if err != nil {
		t.Fatal(err)
	}
	l.Sync([]ID{1, 2, 3, 4, 5, 6})
	if got, want := describe(l), "1 (2|3)api 4logs (5|6)"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got := l.Listed(); !slices.Equal(got, []ID{1, 2, 3, 5, 6}) {
		t.Errorf("rows %v, want all but the collapsed group's", got)
	}
	if got := l.Place(6, Space{Area: image.Rect(0, 0, 100, 1)}); len(got) != 1 || got[0].ID != 6 {
		t.Errorf("the zoomed pair shows %v", got)
	}
	if got := widths(l, 2, Space{Area: image.Rect(0, 0, 100, 1)}); !slices.Equal(got, []int{32, 68}) {
		t.Errorf("the dragged pair has widths %v", got)
	}
}

func TestDecodeRefuses(t *testing.T) {
	for data, want := range map[string]string{
		`{"version":3,"groups":7}`: "newer",
		`{"groups":7}`:             "damaged",
		`{"version":2`:             "damaged",
		`{"order":[` + strings.Repeat("1,", 3*maxRows) + `1]}`: "more than",
		strings.Repeat(" ", maxSize+1):                         "limit",
	} {
		if l, err := Decode([]byte(data)); err == nil || !strings.Contains(err.Error(), want) || len(l.Order()) > 0 {
			t.Errorf("Decode(%.40s) = %v, want an error with %q", data, err, want)
		}
	}
}

func TestDecodeKeepsNinePanesOfMore(t *testing.T) {
	root := &Node{ID: 12}
	for id := ID(11); id > 0; id-- {
		root = &Node{Axis: Down, Ratio: 0.5, First: &Node{ID: id}, Second: root}
	}
	l, err := Decode((&Layout{Splits: []Split{{Root: root}}}).Encode())
	if got := l.Members(1); err != nil || len(got) != MaxPanes {
		t.Errorf("the split has %v (%v)", got, err)
	}
}
