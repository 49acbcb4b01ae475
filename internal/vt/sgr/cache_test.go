package sgr

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"boringterminal/internal/vt/grid"
	"boringterminal/internal/vt/parser"
)

func lookAt(params string) *parser.Lookahead {
	return parser.Ahead([]byte("\x1b["+params+"m"+strings.Repeat(" ", len(parser.Lookahead{}))), 0)
}

func TestWhichSequencesAreQuick(t *testing.T) {
	var c Cache
	for params, quick := range map[string]bool{
		"": true, "0;1;31": true, "38;5;141": true, "38;5;255;48;5;255;1;3;4": true, "1;38;2;255;255;255;48;2;255;255;255;4": true,
		"4:3": false, ">4;2": false, "58;5;1": false, "38;5;256": false, "38;2;1;2": false, "0001": false, "038;5;1": false,
		strings.Repeat("1;", 30): false,
	} {
		if size := c.Apply(lookAt(params), new(grid.Style)); size != 0 && size != len(params)+3 || (size > 0) != quick {
			t.Errorf("of %q it took %d bytes", params, size)
		}
	}
	for params, want := range map[string]int{"4:3": 6, "58;5;1": 9, ">4;2": 0, "58:2::1:2:3": 0} {
		c.Learn(lookAt(params))
		if size := c.Apply(lookAt(params), new(grid.Style)); size != want {
			t.Errorf("of %q, once learnt, it took %d bytes, want %d", params, size, want)
		}
	}
}

func TestTheCacheAgreesWithApply(t *testing.T) {
	var c Cache
	rng := rand.New(rand.NewPCG(1, 2))
	want := grid.Style{Attrs: grid.Protected}
	for range 100_000 {
		var params []string
		for range 1 + rng.IntN(5) {
			choices := []string{"", "38;2", "48;2", "38;5", "48;5", "58;5", "4:3", fmt.Sprint(rng.IntN(60)), fmt.Sprint(rng.IntN(110)), fmt.Sprint(rng.IntN(1100))}
			params = append(params, choices[rng.IntN(len(choices))])
		}
		l, got := lookAt(strings.Join(params, ";")), want
		var s parser.Sequence
		length := 2 + s.Scan(l[2:])
		before, size := got, c.Apply(l, &got)
		if Apply(&s, &want); size == 0 && got != before || size > 0 && (size != length || got != want) {
			t.Fatalf("%q took %d bytes and gave %v, want %v", l[:length], size, got, want)
		}
		if size == 0 {
			c.Learn(l)
		}
	}
}
