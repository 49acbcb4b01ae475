// Package imagebudget bounds the memory that the images of all sessions take together.
//
// Each session has an [Account], in which its terminal claims every image. When the
// claims pass the limit, the oldest of the hidden sessions' are revoked, and only
// then those of sessions on show. A terminal belongs to one goroutine, so the budget
// does not touch it: it wakes the session, which lets the pixels go.
package imagebudget

import (
	"container/list"
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"boringterminal/internal/vt/graphics"
)

// Limit is the service's budget in bytes.
const Limit = 512 << 20

const (
	// Left to itself the collector lets the heap double, which here is a second budget.
	collectAfter = 32 << 20
	// An idle program does not collect for minutes, so this much is handed back after a pause.
	returnAfter = 4 << 20
	returnDelay = 2 * time.Second
)

// A Budget is safe for concurrent use.
type Budget struct {
	limit int

	mu       sync.Mutex
	changed  sync.Cond         // a reservation has ended, or a claim was revoked
	accounts map[*Account]bool // those that have claims
	claimed  int
	reserved int
	// Bytes let go since the last collection, and since memory last went back to the system.
	uncollected, unreturned int
}

// New returns a budget of limit bytes.
func New(limit int) *Budget {
	b := &Budget{limit: limit, accounts: map[*Account]bool{}}
	b.changed.L = &b.mu
	return b
}

// Used returns how many bytes are claimed or being decoded.
func (b *Budget) Used() int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.claimed + b.reserved
}

// An Account is one session's part in a Budget, and its terminal's [graphics.Budget].
type Account struct {
	budget *Budget
	wake   func()

	// The budget's mutex guards the rest.
	claims  list.List // of *claim, oldest first
	shown   bool
	revoked bool // since Reserve last had the terminal shed
}

// Join returns an account for a hidden session. The budget calls wake, from any goroutine and
// with its lock held, when the session should call its terminal's ShedImages. It must not block.
func (b *Budget) Join(wake func()) *Account { return &Account{budget: b, wake: wake} }

// SetShown says whether anyone is looking at the session.
func (a *Account) SetShown(shown bool) {
	a.budget.mu.Lock()
	defer a.budget.mu.Unlock()
	a.shown = shown
}

// Clear releases every claim, for when the terminal is thrown away. The account can serve another.
func (a *Account) Clear() {
	a.budget.mu.Lock()
	defer a.budget.mu.Unlock()
	for a.claims.Len() > 0 {
		a.oldest().remove()
	}
}

// Reserve implements [graphics.Budget]. What is being decoded cannot be revoked,
// so sessions take turns once that comes to a quarter of the budget.
func (a *Account) Reserve(size int, shed func()) (done func()) {
	b := a.budget
	for !a.tryReserve(size) {
		shed()
	}
	if b.collectionDue() {
		runtime.GC()
	}
	return func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.reserved -= size
		b.changed.Broadcast()
	}
}

// tryReserve waits for its turn, but gives up when the terminal has something to shed.
func (a *Account) tryReserve(size int) bool {
	b := a.budget
	b.mu.Lock()
	defer b.mu.Unlock()
	for !a.revoked && b.reserved > 0 && b.reserved+size > b.limit/4 {
		b.changed.Wait()
	}
	if !a.revoked {
		b.makeRoom(size)
	}
	if a.revoked {
		a.revoked = false
		return false
	}
	b.reserved += size
	return true
}

// Claim implements [graphics.Budget].
func (a *Account) Claim(size int, since time.Time) graphics.Claim {
	b := a.budget
	b.mu.Lock()
	defer b.mu.Unlock()
	c := &claim{account: a, size: size, since: since}
	older := a.claims.Back()
	for older != nil && older.Value.(*claim).since.After(since) {
		older = older.Prev()
	}
	if older == nil {
		c.entry = a.claims.PushFront(c)
	} else {
		c.entry = a.claims.InsertAfter(c, older)
	}
	b.accounts[a] = true
	b.claimed += size
	b.makeRoom(0)
	return c
}

func (a *Account) oldest() *claim { return a.claims.Front().Value.(*claim) }

// evictedBefore reports whether a's oldest image goes before other's.
func (a *Account) evictedBefore(other *Account) bool {
	if a.shown != other.shown {
		return other.shown
	}
	return a.oldest().since.Before(other.oldest().since)
}

// makeRoom revokes claims until size more bytes fit.
func (b *Budget) makeRoom(size int) {
	var victims map[*Account]bool
	for b.claimed+b.reserved+size > b.limit && len(b.accounts) > 0 {
		var victim *Account
		for a := range b.accounts {
			if victim == nil || a.evictedBefore(victim) {
				victim = a
			}
		}
		victim.oldest().remove()
		if victims == nil {
			victims = map[*Account]bool{}
		}
		victims[victim] = true
	}
	for a := range victims {
		a.revoked = true
		a.wake()
		b.changed.Broadcast()
	}
}

// freed notes that size bytes have become garbage, or are about to.
func (b *Budget) freed(size int) {
	b.claimed -= size
	b.uncollected += size
	if b.unreturned < returnAfter && b.unreturned+size >= returnAfter {
		time.AfterFunc(returnDelay, b.returnMemory)
	}
	b.unreturned += size
}

func (b *Budget) collectionDue() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.uncollected < collectAfter {
		return false
	}
	b.uncollected = 0
	return true
}

func (b *Budget) returnMemory() {
	b.mu.Lock()
	b.uncollected, b.unreturned = 0, 0
	b.mu.Unlock()
	debug.FreeOSMemory()
}
