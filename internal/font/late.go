package font

import (
	"runtime/debug"
	"sync"
	"time"
)

// maxRequests bounds the glyphs that are asked for and not yet collected.
// Further ones are ignored, and asked for again when the text is redrawn.
const maxRequests = 512

// wakeEvery is how many glyphs are finished before the window is woken, unless
// they are the last: a page of new characters fills in over a few frames.
const wakeEvery = 128

// closeDelay is how long fallback fonts stay open with nothing to draw. Their glyphs are
// cached, so they are needed again only for a new one, which is then a few frames later.
const closeDelay = 5 * time.Second

type request struct {
	key   string
	runes []rune
	style Style
	size  *sized
}

type finished struct {
	key   string
	glyph *Glyph
}

// lateGlyphs runs a fallback on a goroutine that exists only while it has work.
type lateGlyphs struct {
	awaited  map[string]bool // the Library's goroutine alone uses it
	fallback fallback        // the background goroutine alone uses it while working is set

	mu      sync.Mutex
	queue   []request
	done    []finished
	working bool
	wake    func()
	idle    *time.Timer // closes the fonts; nil before the first glyph
}

func newLateGlyphs(installed func() []systemFont, lacks, wake func()) *lateGlyphs {
	return &lateGlyphs{awaited: map[string]bool{}, fallback: fallback{installed: installed, lacks: lacks}, wake: wake}
}

func (l *lateGlyphs) awaits(key []byte) bool { return l.awaited[string(key)] }

func (l *lateGlyphs) request(r request) {
	if len(l.awaited) >= maxRequests {
		return
	}
	l.awaited[r.key] = true
	l.mu.Lock()
	defer l.mu.Unlock()
	l.queue = append(l.queue, r)
	if !l.working {
		l.working = true
		go l.work()
	}
}

func (l *lateGlyphs) work() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for len(l.queue) > 0 {
		r := l.queue[0]
		l.queue = l.queue[1:]
		l.mu.Unlock()
		glyph := l.fallback.glyph(r.runes, r.size, r.style)
		l.mu.Lock()
		l.done = append(l.done, finished{r.key, glyph})
		if l.wake != nil && (len(l.queue) == 0 || len(l.done)%wakeEvery == 0) {
			l.wake()
		}
	}
	l.working = false
	if l.idle == nil {
		l.idle = time.AfterFunc(closeDelay, l.closeFonts)
	} else {
		l.idle.Reset(closeDelay)
	}
}

// closeFonts gives their memory back to the system, which an idle process would not do for minutes.
func (l *lateGlyphs) closeFonts() {
	l.mu.Lock()
	unused := !l.working && len(l.fallback.open.fonts) > 0
	if unused {
		l.fallback.open.closeAll()
	}
	l.mu.Unlock()
	if unused {
		debug.FreeOSMemory()
	}
}

func (l *lateGlyphs) collect() []finished {
	l.mu.Lock()
	done := l.done
	l.done = nil
	l.mu.Unlock()
	for _, d := range done {
		delete(l.awaited, d.key)
	}
	return done
}

func (l *lateGlyphs) close() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.queue, l.wake = nil, nil
}
