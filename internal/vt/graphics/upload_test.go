package graphics

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

func encodePNG(t testing.TB, img image.Image) []byte {
	var out bytes.Buffer
	if err := png.Encode(&out, img); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestFormats(t *testing.T) {
	halfAlpha := []byte{10, 20, 30, 128}
	opaque, translucent := slices.Concat(red, blue), slices.Concat(red, halfAlpha)
	paletted := image.NewPaletted(image.Rect(0, 0, 2, 1), color.Palette{color.NRGBA{255, 0, 0, 255}, color.NRGBA{10, 20, 30, 128}})
	paletted.Pix[1] = 1
	grey := &image.Gray16{Pix: []byte{7, 7, 9, 9}, Stride: 4, Rect: paletted.Rect}
	for _, c := range []struct {
		keys       string
		data, want []byte
	}{
		{"s=2,v=1", translucent, translucent},
		{"s=2,v=1,f=24", []byte{255, 0, 0, 0, 0, 255}, opaque},
		{"s=2,v=1,f=32,o=z", deflate(translucent), translucent},
		{"s=2,v=1,f=24,o=z", deflate([]byte{255, 0, 0, 0, 0, 255}), opaque},
		{"f=100", encodePNG(t, newPixels(opaque, 2, 1)), opaque},
		{"f=100", encodePNG(t, paletted), translucent},
		{"f=100", encodePNG(t, grey), []byte{7, 7, 7, 255, 9, 9, 9, 255}},
		{"f=100,o=z", deflate(encodePNG(t, newPixels(translucent, 2, 1))), translucent},
	} {
		r := newRig(t)
		r.run("a=T,i=1,"+c.keys, c.data, "i=1;OK")
		r.expectPixels(c.want)

		// The same in chunks that are each padded, as some clients send them.
		r.run("a=T,i=1,m=1,"+c.keys, nil, "")
		for chunk := range slices.Chunk(c.data, 4) {
			r.run("m=1", chunk, "")
		}
		r.run("m=0", nil, "i=1;OK")
		r.expectPixels(c.want)
	}
}

func TestReplies(t *testing.T) {
	r := newRig(t)
	r.run("i=31,s=1,v=1,a=q,t=d,f=24", []byte{0, 0, 0}, "i=31;OK")
	r.run("a=p,i=31", nil, "i=31;ENOENT:")
	r.run("s=1,v=1", red, "")
	r.run("i=1,s=1,v=1,q=1,N=1", red, "")
	r.run("i=1,s=2,v=1,q=1", red, "i=1;ENODATA:")
	r.run("i=1,s=2,v=1,q=2", red, "")
	r.run("a=p,i=1,p=7", nil, "i=1,p=7;OK")
	r.run("i=1,s=1,v=1", slices.Concat(red, red), "i=1;EFBIG:")
	r.run("i=1", red, "i=1;EINVAL:")
	r.run("i=1,I=2,s=1,v=1", red, "i=1,I=2;EINVAL:")
	r.run("i=1,f=100", red, "i=1;EBADPNG:")
	r.run("i=1,s=1,v=1,o=z", red, "i=1;EINVAL:")
	r.run("i=1,s=1,v=1,t=f", []byte("/image"), "i=1;EBADF:")
	for _, bad := range []string{"a=x", "f=7", "t=x", "o=x", "x=-1", "x=4294967296", "z=2147483648", "c=rm -rf", "x"} {
		r.run("i=1,s=1,v=1,"+bad, red, "i=1;EINVAL:")
	}
	r.expect("1:(0,0)-(1,1)") // no failure replaced the image

	r.run("I=13,s=1,v=1", red, "i=2147483649,I=13;OK")
	r.run("I=13,s=1,v=1", green, "i=2147483650,I=13;OK")
	r.run("a=p,I=13", nil, "i=2147483650,I=13;OK")
	r.do("a=d,d=N,I=13")
	r.run("a=p,I=13", nil, "i=2147483649,I=13;OK")
}

func TestInterruptedUpload(t *testing.T) {
	r := newRig(t)
	r.run("a=T,s=2,v=1,m=1", red, "")
	r.run("m=1", red, "")
	r.run("a=T,s=2,v=1,m=1", green, "") // the same program, run again
	r.run("a=T,s=2,v=1,m=0", blue, "")  // it repeats its keys
	r.expectPixels(green, blue)

	r.run("a=T,i=1,s=2,v=1,m=1", red, "")
	r.do("a=d")
	r.run("m=0", red, "")
	r.expect("")

	r.run("a=T,i=1,s=20000,v=1,m=1", red, "i=1;EFBIG:")
	r.run("i=1,m=1", red, "")
	r.run("a=q,i=2,s=1,v=1", red, "i=2;OK")
}

type fakeFiles map[string][]byte

type fakeFile struct{ *bytes.Reader }

func (fakeFile) Close() error { return nil }

func (f fakeFiles) Open(m Medium, name string) (File, error) {
	if data, ok := f[string(m)+name]; ok {
		return fakeFile{bytes.NewReader(data)}, nil
	}
	return nil, errors.New("no such file: " + name)
}

func TestNamedData(t *testing.T) {
	r := newRig(t)
	r.Files = fakeFiles{"f/a": slices.Concat(red, green, blue), "s/b": append(deflate(blue), 0, 0, 0)}
	r.do("a=T,i=1,s=1,v=1,t=f,O=4,S=4", []byte("/a")...)
	r.expectPixels(green)
	r.do("a=T,i=1,s=1,v=1,t=s,o=z", []byte("/b")...)
	r.expectPixels(blue)
	r.run("i=1,s=2,v=1,t=f,O=8", []byte("/a"), "i=1;ENODATA:")
	r.run("i=1,s=1,v=1,t=t", []byte("/a"), "i=1;"+string(errFile))
}

func TestOversizeIsRefusedBeforeAllocating(t *testing.T) {
	hugePNG := encodePNG(t, newPixels(red, 1, 1))
	binary.BigEndian.PutUint64(hugePNG[16:], 9000<<32|9000)
	bomb := deflate(make([]byte, 16<<20))
	r := newRig(t)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	r.run("i=1,s=5000,v=5000,o=z", bomb, "i=1;EFBIG:")
	r.run("i=1,s=4294967295,v=4294967295", red, "i=1;EFBIG:")
	r.run("i=1,f=100", hugePNG, "i=1;EFBIG:")
	r.run("i=1,s=3000,v=3000", red, "i=1;ENODATA:")
	r.run("i=1,s=3000,v=3000,o=z", deflate(red)[:8], "i=1;ENODATA:")
	r.run("i=1,s=1,v=1,o=z", bomb, "i=1;EINVAL:")
	r.run("i=1,f=100,o=z", bomb, "i=1;EBADPNG:")
	if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 4<<20 {
		t.Errorf("refusals allocated %d bytes", after.TotalAlloc-before.TotalAlloc)
	}
}

func TestQuotaEvictsUnplacedImagesFirst(t *testing.T) {
	r := newRig(t)
	r.Files = fakeFiles{"f/quarter": make([]byte, Quota/4)}
	load := func(keys string) { r.do("s=4096,v=1536,t=f,C=1,"+keys, []byte("/quarter")...) }
	load("a=T,i=1")
	load("a=t,i=2")
	load("a=T,i=3")
	load("a=T,i=4")
	r.ctx.Screen = Alternate
	load("a=T,i=5")
	r.ctx.Screen = Main
	r.run("a=p,i=2", nil, "i=2;ENOENT:")
	r.run("a=p,i=1", nil, "i=1;OK")
	load("a=T,i=6")
	r.run("a=p,i=1", nil, "i=1;ENOENT:")

	for range 3 {
		r.do("a=f,i=6,s=1,v=1", red...)
	}
	r.run("a=f,i=6,s=1,v=1", red, "i=6;ENOSPC:")
}

func TestCountsAreBounded(t *testing.T) {
	r := newRig(t)
	for id := range maxImages + 1 {
		r.Command(encode(fmt.Sprintf("a=T,s=1,v=1,i=%d", id+1), red), r.ctx)
	}
	r.run("a=p,i=1", nil, "i=1;ENOENT:")
	for range maxPlacements {
		r.Command([]byte("a=p,i=1000"), r.ctx)
	}
	r.run("a=p,i=1000", nil, "i=1000;OK") // run checks the counts
}

func TestWorkIsMetered(t *testing.T) {
	r := newRig(t)
	r.do("i=1,s=1,v=1", red...)
	const scroll = "a=p,i=1,p=1,c=1,r=2048"
	for i := 0; !strings.Contains(string(r.Command([]byte(scroll), r.ctx).Reply), "EBUSY"); i++ {
		if i > 2*allowance/(maxSpan*lineCost) {
			t.Fatal("short commands scroll without limit")
		}
	}
	r.run("i=2,s=512,v=512,o=z", deflate(make([]byte, 1<<20)), "i=2;EBUSY:")
	r.run("i=2,s=1,v=1", red, "i=2;OK")
	r.ctx.Now = r.ctx.Now.Add(time.Second)
	r.run(scroll, nil, "i=1,p=1;OK")
}
