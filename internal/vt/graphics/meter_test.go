package graphics

import (
	"fmt"
	"testing"
	"time"
)

func TestSearchingIsMetered(t *testing.T) {
	const placed, budget = 100, 10 // the allowance left covers that many looks through them all
	command := func(control string) func(*rig) {
		return func(r *rig) { r.Command([]byte(control), r.ctx) }
	}
	crowded := func(t *testing.T) *rig {
		r := newRig(t)
		for id := range placed {
			r.show(5, 0, fmt.Sprintf("i=%d", id+1))
		}
		r.search.debt = allowance - budget*placed*visitCost
		return r
	}
	const many = 100 * budget
	for name, step := range map[string]func(*rig){
		"delete": command("a=d,d=z,z=5"),
		"find":   command("a=p,I=7"),
		"scroll": func(r *rig) {
			r.Scroll(Main, Region{100, 110, 0, 20}, 1)
			r.Scroll(Main, Region{100, 110, 0, 20}, -1)
		},
		"shift": func(r *rig) { r.Shift(Main, 0, 1) },
		"clear": func(r *rig) { r.Clear(Main, 0, 1) },
	} {
		t.Run(name, func(t *testing.T) {
			r := crowded(t)
			for range many {
				step(r)
			}
			r.run(fmt.Sprintf("a=p,i=%d", placed-shortList), nil, "i=92;ENOENT:")
			if l := &r.layers[Main]; len(l.placements) != shortList || l.placements[0].picture.id != placed-shortList+1 {
				t.Errorf("%d placements are left, want the newest %d", len(l.placements), shortList)
			}
			r.run("a=d,d=R,x=1,y=1000", nil, "")
			if r.Bytes() != 0 {
				t.Error("a delete was refused")
			}
		})
	}

	r := crowded(t)
	for range many {
		r.Shift(Main, 200, 1) // as a region scrolls below the images
	}
	for range many {
		r.ctx.Now = r.ctx.Now.Add(time.Millisecond)
		command("a=d,d=z,z=5")(r)
	}
	if n := len(r.layers[Main].placements); n != placed {
		t.Errorf("ordinary use left %d placements of %d", n, placed)
	}
}
