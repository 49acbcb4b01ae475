package imagebudget

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"boringterminal/internal/vt"
)

// An image is 64 pixels square.
const imageBytes = 64 * 64 * 4

var (
	pixels = func() string {
		var data bytes.Buffer
		w := zlib.NewWriter(&data)
		_, _ = w.Write(make([]byte, imageBytes))
		_ = w.Close()
		return base64.StdEncoding.EncodeToString(data.Bytes())
	}()
	ticks atomic.Int64
)

// A member is a session's terminal and account.
type member struct {
	*vt.Terminal
	*Account
	woken atomic.Bool
}

func join(b *Budget) *member {
	m := &member{}
	m.Account = b.Join(func() { m.woken.Store(true) })
	m.Terminal = vt.New(80, 24, m.options())
	return m
}

func (m *member) options() vt.Options {
	return vt.Options{Images: m.Account, Now: func() time.Time { return time.Unix(ticks.Add(1), 0) }}
}

func (m *member) command(format string, args ...any) string {
	fmt.Fprintf(m, "\x1b_G"+format+"\x1b\\", args...)
	return string(m.TakeReplies())
}

func (m *member) load(ids ...int) {
	for _, id := range ids {
		m.command("i=%d,s=64,v=64,o=z;%s", id, pixels)
	}
}

// held answers a wake-up, and returns which of the ids up to 9 the terminal has.
func (m *member) held() (ids string) {
	if m.woken.Swap(false) {
		m.ShedImages()
	}
	for id := 1; id <= 9; id++ {
		if strings.Contains(m.command("a=p,C=1,p=1,i=%d", id), "OK") {
			ids += fmt.Sprint(id)
		}
	}
	return ids
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// roomFor leaves room for the compressed data too.
func roomFor(images int) *Budget { return New(images*imageBytes + imageBytes/2) }

func TestHiddenSessionsLoseTheirOldestFirst(t *testing.T) {
	b := roomFor(5)
	shown, idle, busy := join(b), join(b), join(b)
	shown.SetShown(true)
	shown.load(1)
	idle.load(2)
	busy.load(3)
	idle.load(4)
	busy.load(5, 6, 7)
	expect(t, "after two too many", shown.held()+" "+idle.held()+" "+busy.held(), "1 4 567")
	shown.load(2, 3, 4, 5, 6)
	expect(t, "with no hidden ones left", shown.held()+" "+idle.held()+" "+busy.held(), "23456  ")
}

func TestAgesSurviveASnapshot(t *testing.T) {
	b := roomFor(4)
	old := []*member{join(b), join(b)}
	old[1].load(1)
	old[0].load(2, 3)
	old[1].load(4)
	b = roomFor(2)
	restored := []*member{join(b), join(b)}
	for i, m := range restored {
		var err error
		if m.Terminal, err = vt.Restore(slices.Concat(old[i].Snapshot(nil)...), m.options()); err != nil {
			t.Fatal(err)
		}
	}
	expect(t, "images", restored[0].held()+" "+restored[1].held(), "3 4")
}

func TestEveryWayOfLosingAnImageReleasesIt(t *testing.T) {
	frame := fmt.Sprintf("\x1b_Ga=f,i=1,s=64,v=64,o=z;%s\x1b\\", pixels)
	for output, images := range map[string]int{
		"":                                2,
		"\x1bc":                           0,
		"\x1b_Ga=d,d=I,i=1\x1b\\":         1,
		frame:                             3,
		frame + "\x1b_Ga=d,d=f,i=1\x1b\\": 2,
		"\x1b_Gi=1,s=64,v=64,o=z;" + pixels + "\x1b\\":                       2,
		"\x1b[?1049h\x1b_Gi=3,s=64,v=64,o=z;" + pixels + "\x1b\\\x1b[?1049l": 2,
		"\x1b_Gi=3,s=64,v=64,m=1;AAAA\x1b\\\x1b_Gi=4,s=64,v=64;!\x1b\\":      2,
	} {
		b := roomFor(9)
		m := join(b)
		m.load(1, 2)
		fmt.Fprint(m, output)
		expect(t, fmt.Sprintf("%.30q", output), b.Used(), images*imageBytes)
		m.Account.Clear()
		expect(t, "after Clear", b.Used(), 0)
	}
}

func TestAnUnfinishedUploadCountsAndIsTold(t *testing.T) {
	b := roomFor(2)
	slow, other := join(b), join(b)
	slow.command("i=1,s=64,v=64,m=1;%s", strings.Repeat("AAAA", imageBytes/4))
	expect(t, "used", b.Used(), imageBytes*3/4)
	other.load(1, 2)
	expect(t, "images", slow.held()+" "+other.held(), " 12")
	expect(t, "told", strings.Contains(slow.command("m=0;AAAA"), "ENOSPC"), true)
}

func TestItHoldsWhileManyLoadAtOnce(t *testing.T) {
	b := roomFor(8)
	members := make([]*member, 16)
	var all sync.WaitGroup
	for i := range members {
		members[i] = join(b)
		all.Go(func() {
			for n := range 90 {
				members[i].load(1 + n%9)
				if used := b.Used(); used > b.limit {
					t.Errorf("%d bytes are in use, of %d", used, b.limit)
				}
				runtime.Gosched()
			}
		})
	}
	all.Wait()
	held := 0
	for _, m := range members {
		held += len(m.held())
	}
	expect(t, "bytes held", held*imageBytes, b.Used())
	expect(t, "some are held", held > 0, true)
}

func TestSnapshotsCopyNoPixelsButToRestoreThem(t *testing.T) {
	allocated := func(f func()) int {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		f()
		runtime.ReadMemStats(&after)
		return int(after.TotalAlloc-before.TotalAlloc+128*imageBytes) / (256 * imageBytes)
	}
	m := join(New(Limit))
	for id := range 256 {
		m.load(1 + id)
	}
	var pieces [][]byte
	expect(t, "copies in writing", allocated(func() { pieces = m.Snapshot(nil) }), 0)
	data := slices.Concat(pieces...)
	expect(t, "copies in checking", allocated(func() { expect(t, "error", vt.CheckSnapshot(data), nil) }), 0)
	expect(t, "copies in restoring", allocated(func() { _, _ = vt.Restore(data, vt.Options{}) }), 1)
	expect(t, "a cut snapshot is refused", vt.CheckSnapshot(data[:len(data)-99]) != nil, true)
}
