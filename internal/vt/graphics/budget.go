package graphics

import "time"

// A Budget bounds the pixels of many Stores together. It makes room in one by
// revoking claims in any of them, and their owners then call [Store.Shed].
type Budget interface {
	// Reserve makes room for size bytes that are about to be decoded, until done is
	// called. It may wait for other Stores' decoding, and may call shed meanwhile.
	Reserve(size int, shed func()) (done func())
	// Claim counts size bytes that a Store has kept since a time.
	Claim(size int, since time.Time) Claim
}

// A Claim is the share of a Budget that one image or unfinished upload has.
type Claim interface {
	Resize(size int)
	Release()
	Revoked() bool
}

// unlimited is the Budget of a Store that has only its own quota.
type unlimited struct{}

func (unlimited) Reserve(int, func()) func() { return func() {} }
func (unlimited) Claim(int, time.Time) Claim { return unlimited{} }
func (unlimited) Resize(int)                 {}
func (unlimited) Release()                   {}
func (unlimited) Revoked() bool              { return false }

func (s *Store) budget() Budget {
	if s.Budget == nil {
		return unlimited{}
	}
	return s.Budget
}

// Shed lets go of what the Budget has revoked.
func (s *Store) Shed() {
	for i := range s.layers {
		l := &s.layers[i]
		for _, p := range l.pictures {
			p.gone = p.claim.Revoked()
		}
		visits := l.visits // this is not the program's doing, so it does not pay
		l.discardMarked()
		l.visits = visits
	}
	if u := s.upload; u != nil && u.claim.Revoked() {
		u.data, u.evicted = nil, true
	}
}

// claimAll enters a restored Store's contents in the Budget.
func (s *Store) claimAll() {
	for i := range s.layers {
		for _, p := range s.layers[i].pictures {
			p.claim = s.budget().Claim(p.bytes(), time.UnixMicro(p.since))
		}
	}
	if u := s.upload; u != nil {
		u.claim = s.budget().Claim(cap(u.data), time.UnixMicro(u.since))
	}
}

func (l *layer) releaseAll() {
	for _, p := range l.pictures {
		p.claim.Release()
	}
}

func (s *Store) endUpload() {
	if s.upload != nil {
		s.upload.claim.Release()
		s.upload = nil
	}
}
