package graphics

import (
	"bytes"
	"slices"
	"testing"
	"time"
)

func TestFrames(t *testing.T) {
	r := newRig(t)
	r.do("a=T,i=1,s=2,v=1", slices.Concat(red, red)...)
	r.run("a=f,i=1,s=1,v=1,x=1,c=1", green, "i=1,r=2;OK")
	r.run("a=f,i=1,s=1,v=1,Y=65535,m=1", []byte{255, 0}, "")
	r.run("a=f,m=0", []byte{0, 128}, "i=1,r=3;OK")
	r.expectPixels(red, red)
	r.do("a=a,i=1,c=3")
	r.expectPixels([]byte{128, 0, 127, 255}, blue)
	r.do("a=a,i=1,c=2")
	r.expectPixels(red, green)

	before, _ := r.view()
	r.do("a=c,i=1,r=3,c=2,w=1,X=1")
	r.expectPixels(blue, green)
	if after, _ := r.view(); after[0].Key == before[0].Key || !bytes.Equal(before[0].Image.Pix, slices.Concat(red, green)) {
		t.Error("pixels that were handed out have changed, or their key has not")
	}
	r.do("a=f,i=1,r=2,s=1,v=1,X=1", 1, 2, 3, 4)
	r.expectPixels([]byte{1, 2, 3, 4}, green)
	r.do("a=d,d=f,i=1")
	r.expectPixels([]byte{1, 2, 3, 4}, green)

	r.run("a=c,i=1,r=1,c=1", nil, "i=1;EINVAL:")
	r.run("a=c,i=1,r=1,c=2,x=1", nil, "i=1;EINVAL:")
	r.run("a=c,i=1,r=1,c=3", nil, "i=1;ENOENT:")
	r.run("a=f,i=1,s=1,v=2", slices.Concat(red, red), "i=1;EINVAL:")
	r.run("a=f,i=2,s=1,v=1", red, "i=2;ENOENT:")
}

func TestPlayback(t *testing.T) {
	r := newRig(t)
	r.show(0, 0, "i=1")
	r.do("a=a,i=1,r=1,z=100")
	r.do("a=f,i=1,s=1,v=1,z=-1", 9, 9, 9, 255)
	r.do("a=f,i=1,s=1,v=1", green...)
	// after lets some milliseconds pass, then checks the pixel and how soon the next frame is due.
	after := func(elapsed time.Duration, pixel []byte, next time.Duration) {
		t.Helper()
		r.ctx.Now = r.ctx.Now.Add(elapsed * time.Millisecond)
		r.expectPixels(pixel)
		if _, due := r.view(); due.IsZero() != (next == 0) || next != 0 && due.Sub(r.ctx.Now) != next*time.Millisecond {
			t.Errorf("the next frame is due in %v, want %d ms", due.Sub(r.ctx.Now), next)
		}
	}
	after(500, red, 0)

	r.do("a=a,i=1,s=2")
	after(0, red, 100)
	after(99, red, 1)
	after(1, green, 0) // waits for more
	r.do("a=f,i=1,s=1,v=1,z=1", blue...)
	after(40, blue, 0)

	r.do("a=a,i=1,s=3,v=3") // two loops, of which this is the first
	after(0, blue, 10)
	after(12, red, 98)
	after(5000, green, 40)
	after(40, blue, 0)
	after(5000, blue, 0)

	r.do("a=a,i=1,v=1")
	after(0, red, 100)
	r.ctx.Top += 50
	if _, due := r.view(); !due.IsZero() {
		t.Error("an animation that is out of view asks for a wake-up")
	}
}
