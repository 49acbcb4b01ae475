package graphics

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"fmt"
	"image"
	"strings"
	"testing"
	"time"

	"boringterminal/internal/vt/grid"
)

// A rig is a store under a 20x10 screen of 10x20 cells whose top is line 100.
type rig struct {
	Store
	t   *testing.T
	ctx Context
}

func newRig(t *testing.T) *rig {
	return &rig{t: t, ctx: Context{
		Cursor: grid.Pos{Line: 100}, Top: 100, Cols: 20, Rows: 10, Cell: image.Pt(10, 20), Now: time.Unix(1, 0),
	}}
}

func encode(control string, payload []byte) []byte {
	return []byte(control + ";" + base64.StdEncoding.EncodeToString(payload))
}

// run runs a command, and checks that the reply between "ESC _ G" and ST starts
// with want, or that there is none if want is empty.
func (r *rig) run(control string, payload []byte, want string) Result {
	r.t.Helper()
	result := r.Command(encode(control, payload), r.ctx)
	got := strings.TrimSuffix(strings.TrimPrefix(string(result.Reply), "\x1b_G"), "\x1b\\")
	if !strings.HasPrefix(got, want) || want == "" && got != "" {
		r.t.Errorf("%s: replied %q, want %q", control, got, want)
	}
	checkInvariants(r.t, &r.Store)
	return result
}

// do runs a command that must succeed.
func (r *rig) do(control string, payload ...byte) Result {
	r.t.Helper()
	return r.run(control+",q=1", payload, "")
}

// show places a 1x1 image at a row and column of the screen.
func (r *rig) show(row, col int, keys string) {
	r.t.Helper()
	r.ctx.Cursor = grid.Pos{Line: r.ctx.Top + int64(row), Col: col}
	r.do("a=T,s=1,v=1,"+keys, red...)
}

func (r *rig) view(lines ...grid.Line) ([]Sprite, time.Time) {
	lines = append(lines, make([]grid.Line, r.ctx.Rows-len(lines))...)
	return r.Visible(View{Screen: r.ctx.Screen, Top: r.ctx.Top, Lines: lines, Cols: r.ctx.Cols, Cell: r.ctx.Cell, Now: r.ctx.Now})
}

// expect checks the sprites, each written as its image id, Dst and, if that differs, Clip.
func (r *rig) expect(want string, lines ...grid.Line) {
	r.t.Helper()
	sprites, _ := r.view(lines...)
	var got []string
	for _, s := range sprites {
		got = append(got, fmt.Sprint(s.id, ":", s.Dst))
		if s.Clip != s.Dst {
			got[len(got)-1] += fmt.Sprint("&", s.Clip)
		}
	}
	if strings.Join(got, " ") != want {
		r.t.Errorf("sprites are %q, want %q", strings.Join(got, " "), want)
	}
}

func (r *rig) expectPixels(want ...[]byte) {
	r.t.Helper()
	sprites, _ := r.view()
	if len(sprites) != 1 {
		r.t.Fatalf("%d sprites, want 1", len(sprites))
	}
	if got := sprites[0].Image.Pix; !bytes.Equal(got, bytes.Join(want, nil)) {
		r.t.Errorf("pixels are %v, want %v", got, want)
	}
}

var (
	red   = []byte{255, 0, 0, 255}
	green = []byte{0, 255, 0, 255}
	blue  = []byte{0, 0, 255, 255}
)

func deflate(data []byte) []byte {
	var out bytes.Buffer
	w, _ := zlib.NewWriterLevel(&out, zlib.BestSpeed)
	_, _ = w.Write(data)
	_ = w.Close()
	return out.Bytes()
}

func checkInvariants(t *testing.T, s *Store) {
	t.Helper()
	if s.Bytes() > Quota {
		t.Fatalf("%d bytes are over the quota", s.Bytes())
	}
	for i := range s.layers {
		l := &s.layers[i]
		placed, live := map[*picture]int{}, map[*placement]bool{nil: true}
		for _, p := range l.placements {
			placed[p.picture]++
			live[p] = true
		}
		for _, p := range l.placements {
			if !live[p.parent] || p.tooDeep() || !p.src.In(p.picture.bounds()) || p.anchored() && (p.bottom() < l.horizon || p.top() > l.lowest) {
				t.Fatalf("bad placement %+v", p)
			}
		}
		named, size := 0, 0
		for _, p := range l.pictures {
			if p.gone || p.placed != placed[p] || p.id != 0 && l.byID[p.id] != p || p.current >= len(p.frames) {
				t.Fatalf("bad picture %+v", p)
			}
			named += min(int(p.id), 1)
			size += p.bytes()
			delete(placed, p)
		}
		if size != l.bytes {
			t.Fatalf("%d bytes are counted as %d", size, l.bytes)
		}
		if len(placed) > 0 || named != len(l.byID) || len(l.pictures) > maxImages || len(l.placements) > maxPlacements {
			t.Fatalf("%d placed pictures are missing; %d have ids and %d are indexed", len(placed), named, len(l.byID))
		}
	}
}
