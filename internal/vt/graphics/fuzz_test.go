package graphics

import (
	"bytes"
	"image"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"boringterminal/internal/vt/grid"
)

// scripts are commands, one a line, that between them use all the state.
var scripts = []string{
	"a=T,i=1,p=1,s=1,v=1,c=3,r=4;/wAA/w==\na=T,I=2,s=1,v=1,f=24,P=1,H=-1,V=2,z=-9;AAAA\na=p,i=1,p=2,U=1,c=2\na=p,i=1,p=1,P=1,Q=2\na=d,d=I,i=1,p=2",
	"a=T,i=1,s=2,v=1,f=24,m=1,r=5;AAAA\nm=1,q=1;AQID\nm=0\na=f,i=1,s=1,v=1,c=1,z=5;/wAAgA==\na=a,i=1,s=3,v=4\na=c,i=1,r=2,c=1,w=1\na=d,d=f,i=1",
	"a=T,s=1,v=1,o=z,X=3,r=2;eJz7z8DwHwAE/wH/\ni=3,s=99999,v=1,m=1;AAAA\nm=0;AAAA\na=p,i=3\na=d,d=Y,y=1",
	"a=T,i=1,f=100;iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==\na=p,i=1,x=9",
}

var validReply = regexp.MustCompile(`^(\x1b_G[iI]=\d+(,[Ipr]=\d+)*;(OK|E[A-Z]+:[ -~]+)\x1b\\)?$`)

// step runs a command and then, depending on its length, moves the text under it.
func (r *rig) step(command string) Result {
	result := r.Command([]byte(command), r.ctx)
	r.ctx.Cursor = grid.Pos{Line: r.ctx.Top + int64(len(command)%7), Col: len(command) % r.ctx.Cols}
	switch len(command) % 5 {
	case 1:
		r.Scroll(Main, Region{Top: r.ctx.Top, Bottom: r.ctx.Top + 9, Right: 20}, len(command)%9-4)
	case 2:
		r.ctx.Top++
		r.DropAbove(Main, r.ctx.Top-1)
	case 3:
		r.ctx.Cell.X = 5 + len(command)%11
	}
	return result
}

func (r *rig) checkView() {
	r.t.Helper()
	checkInvariants(r.t, &r.Store)
	sprites, due := r.view(placeholders("#0##1", grid.Indexed(1), 0))
	whole := image.Rect(0, 0, r.ctx.Cols*r.ctx.Cell.X, r.ctx.Rows*r.ctx.Cell.Y)
	for _, s := range sprites {
		if s.Key == 0 || s.Src.Empty() || !s.Src.In(s.Image.Rect) || s.Clip.Empty() || !s.Clip.In(s.Dst) || !s.Clip.In(whole) ||
			len(s.Image.Pix) != 4*s.Image.Rect.Dx()*s.Image.Rect.Dy() {
			r.t.Fatalf("bad sprite %+v", s)
		}
	}
	if !due.IsZero() && !due.After(r.ctx.Now) {
		r.t.Fatalf("a frame is due %v ago", r.ctx.Now.Sub(due))
	}
}

// FuzzCommands also checks that saving and restoring after every command changes nothing.
func FuzzCommands(f *testing.F) {
	for _, script := range scripts {
		f.Add(script)
	}
	f.Fuzz(func(t *testing.T, script string) {
		plain, restored, watched := newRig(t), newRig(t), newRig(t)
		for command := range strings.SplitSeq(script, "\n") {
			want, got := plain.step(command), restored.step(command)
			if !validReply.Match(want.Reply) || want.Down < 0 || want.Down > maxSpan || want.Col >= plain.ctx.Cols {
				t.Fatalf("%q: bad result %+v", command, want)
			}
			snapshot := slices.Concat(restored.Snapshot()...)
			if !reflect.DeepEqual(got, want) || !bytes.Equal(snapshot, slices.Concat(plain.Snapshot()...)) {
				t.Fatalf("%q acts differently after a restore", command)
			}
			if err := restored.Restore(snapshot); err != nil {
				t.Fatalf("after %q: %v", command, err)
			}
			watched.step(command)
			watched.ctx.Now = watched.ctx.Now.Add(30 * time.Millisecond)
			watched.checkView()
		}
	})
}

func snapshots() (all [][]byte) {
	for _, script := range scripts {
		r := newRig(nil)
		for command := range strings.SplitSeq(script, "\n") {
			r.step(command)
			all = append(all, slices.Concat(r.Snapshot()...))
		}
	}
	return all
}

func FuzzRestore(f *testing.F) {
	for _, snapshot := range snapshots() {
		f.Add(snapshot)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		r := newRig(t)
		if r.Restore(data) != nil {
			return
		}
		r.checkView()
		for command := range strings.SplitSeq("m=0;AAAA\n"+scripts[1], "\n") {
			r.step(command)
			r.checkView()
		}
	})
}

func TestDamagedSnapshotChangesNothing(t *testing.T) {
	r := newRig(t)
	r.show(0, 0, "i=7")
	for _, snapshot := range snapshots() {
		for n := 1; n < len(snapshot); n++ {
			if r.Restore(snapshot[:n]) == nil {
				t.Fatalf("%d of %d bytes were accepted", n, len(snapshot))
			}
		}
	}
	r.expect("7:(0,0)-(1,1)")
}
