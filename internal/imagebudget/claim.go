package imagebudget

import (
	"container/list"
	"time"
)

// A claim is a graphics.Claim. The budget's mutex guards it.
type claim struct {
	account *Account
	entry   *list.Element // nil once it is released or revoked
	size    int
	since   time.Time
}

func (c *claim) Resize(size int) {
	b := c.account.budget
	b.mu.Lock()
	defer b.mu.Unlock()
	if c.entry == nil {
		return
	}
	if size < c.size {
		b.freed(c.size - size)
	} else {
		b.claimed += size - c.size
	}
	c.size = size
	b.makeRoom(0)
}

func (c *claim) Release() {
	b := c.account.budget
	b.mu.Lock()
	defer b.mu.Unlock()
	if c.entry != nil {
		c.remove()
	}
}

func (c *claim) Revoked() bool {
	b := c.account.budget
	b.mu.Lock()
	defer b.mu.Unlock()
	return c.entry == nil
}

func (c *claim) remove() {
	a := c.account
	a.claims.Remove(c.entry)
	c.entry = nil
	a.budget.freed(c.size)
	if a.claims.Len() == 0 {
		delete(a.budget.accounts, a)
	}
}
