package graphics

import (
	"bytes"
	"fmt"
	"image"
	"testing"

	"boringterminal/internal/vt/grid"
)

func TestLayout(t *testing.T) {
	for _, c := range []struct {
		keys, want string
		down, col  int
	}{
		{"", "1:(20,20)-(60,50)", 1, 6},
		{"X=3,Y=15", "1:(23,35)-(63,65)", 2, 7},
		{"c=2,r=3", "1:(20,20)-(40,80)", 2, 4},
		{"c=2,r=3,X=3,Y=4", "1:(23,24)-(40,80)", 2, 4},
		{"c=8", "1:(20,20)-(100,80)", 2, 10},
		{"r=3", "1:(20,20)-(100,80)", 2, 10},
		{"x=30,y=5,w=100,h=10", "1:(20,20)-(30,30)", 0, 3},
		{"c=30,r=1", "1:(20,20)-(320,40)&(20,20)-(200,40)", 1, 0},
	} {
		r := newRig(t)
		r.ctx.Cursor = grid.Pos{Line: 101, Col: 2}
		got := r.do("a=T,i=1,s=40,v=30,"+c.keys, bytes.Repeat(red, 40*30)...)
		if !got.Move || got.Down != c.down || got.Col != c.col {
			t.Errorf("%s: cursor %+v, want down %d to column %d", c.keys, got, c.down, c.col)
		}
		r.expect(c.want)
		if r.do("a=p,i=1,C=1").Move || r.do("a=p,i=1,U=1").Move || r.do("a=p,i=1,P=1").Move || r.do("a=p,i=1,x=40").Move {
			t.Error("the cursor moved for C=1, or for a virtual, relative or empty placement")
		}
		r.run("a=p,i=1,r=4294967295", nil, "i=1;EINVAL:")
	}
}

func TestImageFollowsZoom(t *testing.T) {
	r := newRig(t)
	r.show(1, 1, "i=1,c=2")
	r.show(3, 1, "i=2,c=2,r=1")
	r.ctx.Cell = image.Pt(20, 30)
	r.expect("1:(20,30)-(50,60) 2:(20,90)-(60,120)")
}

func TestOrderAndReplacement(t *testing.T) {
	r := newRig(t)
	r.show(0, 0, "i=3,p=1")
	r.show(0, 1, "i=2")
	r.show(0, 2, "i=4,z=-1")
	r.expect("4:(20,0)-(21,1) 2:(10,0)-(11,1) 3:(0,0)-(1,1)")
	r.do("a=p,i=3,p=1")
	r.do("i=4,s=1,v=1", green...)
	r.expect("2:(10,0)-(11,1) 3:(20,0)-(21,1)")

	r.ctx.Screen = Alternate
	r.expect("")
	r.show(0, 0, "i=2")
	r.ResetScreen(Alternate)
	r.expect("")
	r.ctx.Screen = Main
	r.expect("2:(10,0)-(11,1) 3:(20,0)-(21,1)")
}

func TestDelete(t *testing.T) {
	// Images 1 to 3 are on the screen, 4 in history, 5 virtual and 6 unplaced.
	for keys, want := range map[string]string{
		"":                "placed 45, kept 123456",
		"d=A":             "placed 45, kept 456",
		"d=i,i=5":         "placed 1234, kept 123456",
		"d=I,i=6":         "placed 12345, kept 12345",
		"d=I,i=2,p=9":     "placed 1345, kept 13456",
		"d=I,i=2,p=8":     "placed 12345, kept 123456",
		"d=R,x=3,y=6":     "placed 12, kept 12",
		"d=c":             "placed 1245, kept 123456",
		"d=P,x=2,y=2":     "placed 345, kept 3456",
		"d=q,x=2,y=2,z=7": "placed 1345, kept 123456",
		"d=x,x=1":         "placed 235, kept 123456",
		"d=Y,y=3":         "placed 1345, kept 13456",
		"d=z,z=0":         "placed 25, kept 123456",
		"d=F,i=1":         "placed 2345, kept 23456",
	} {
		r := newRig(t)
		r.show(0, 0, "i=1,c=2,r=2")
		r.show(1, 1, "i=2,c=2,r=2,p=9,z=7")
		r.show(-5, 0, "i=4")
		r.show(5, 5, "i=3")
		r.show(5, 5, "i=5,U=1")
		r.do("i=6,s=1,v=1", red...)
		r.do("a=d," + keys)
		placed, kept := "placed ", ", kept "
		for id := range uint32(7) {
			if p := r.layers[Main].byID[id]; p != nil {
				kept += fmt.Sprint(id)
				if p.placed > 0 {
					placed += fmt.Sprint(id)
				}
			}
		}
		if placed+kept != want {
			t.Errorf("%s: %s, want %s", keys, placed+kept, want)
		}
	}
}

func TestRelativePlacements(t *testing.T) {
	r := newRig(t)
	r.show(2, 2, "i=1,p=1")
	r.show(9, 9, "i=2,p=1,P=1,Q=1,H=3,V=-1")
	r.expect("1:(20,40)-(21,41) 2:(50,20)-(51,21)")
	r.ctx.Cursor = grid.Pos{Line: 104}
	r.do("a=p,i=1,p=1")
	r.expect("1:(0,80)-(1,81) 2:(30,60)-(31,61)")

	r.run("a=p,i=1,p=1,P=2,Q=1", nil, "i=1,p=1;ECYCLE:")
	r.run("a=p,i=1,p=2,P=2,Q=5", nil, "i=1,p=2;ENOPARENT:")
	r.run("a=p,i=1,p=2,P=2,U=1", nil, "i=1,p=2;EINVAL:")
	for p := 2; p <= maxDepth; p++ {
		r.do(fmt.Sprintf("a=p,i=2,p=%d,P=2,Q=%d", p, p-1))
	}
	r.run("a=p,i=2,p=9,P=2,Q=8", nil, "i=2,p=9;ETOODEEP:")
	r.do("a=p,i=1,p=2")
	r.run("a=p,i=1,p=1,P=1,Q=2", nil, "i=1,p=1;ETOODEEP:")

	r.do("a=d,d=i,i=1")
	r.expect("")
	r.run("a=p,i=2", nil, "i=2;ENOENT:")
}

func TestMovingLines(t *testing.T) {
	r := newRig(t)
	r.show(0, 0, "i=1,c=1,r=2") // partly outside the region
	region := Region{Top: 101, Bottom: 106, Right: 20}
	r.Scroll(Main, region, -1)
	r.show(2, 1, "i=2,c=1,r=3")
	r.Scroll(Main, region, -2)
	r.expect("1:(0,0)-(10,40) 2:(10,0)-(20,60)&(10,20)-(20,60)")
	r.Scroll(Main, region, 4)
	r.expect("1:(0,0)-(10,40) 2:(10,80)-(20,140)&(10,100)-(20,120)")
	r.Shift(Main, 105, 1)
	r.expect("1:(0,0)-(10,40) 2:(10,100)-(20,160)&(10,120)-(20,140)")
	r.Remap(Main, func(at grid.Pos) (grid.Pos, bool) { return grid.Pos{Line: at.Line - 1, Col: 5}, true })
	r.expect("1:(50,-20)-(60,20)&(50,0)-(60,20) 2:(50,80)-(60,140)&(50,100)-(60,120)")
	r.Scroll(Main, region, 1)
	r.DropAbove(Main, 100)
	r.expect("1:(50,-20)-(60,20)&(50,0)-(60,20)")
	r.DropAbove(Main, 101)
	r.expect("")

	r.do("a=d,d=R,x=1,y=2")
	r.show(-1, 0, "")
	r.show(3, 0, "")
	r.Clear(Main, 100, 110)
	if r.Bytes() != 4 {
		t.Errorf("%d bytes are kept, want only the image in history", r.Bytes())
	}
}

func TestUnusedStoreCostsNothing(t *testing.T) {
	var s Store
	view := View{Lines: make([]grid.Line, 24), Cols: 80}
	if n := testing.AllocsPerRun(10, func() {
		s.Scroll(Main, Region{Bottom: 10, Right: 80}, -1)
		s.Shift(Main, 5, 1)
		s.DropAbove(Main, 1)
		s.Clear(Main, 0, 24)
		s.Visible(view)
		s.Snapshot()
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
