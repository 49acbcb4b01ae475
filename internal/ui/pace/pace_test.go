package pace

import (
	"testing"
	"time"
)

// flood draws for a second, each picture as soon as it is due, and counts them.
func flood(p *Pacer, now *time.Time, cost time.Duration) (pictures int) {
	for end := now.Add(time.Second); now.Before(end); pictures++ {
		if due := p.Due(); due.After(*now) {
			*now = due
		}
		p.Drew(*now, now.Add(cost))
		*now = now.Add(cost)
	}
	return pictures
}

func TestRateFollowsCost(t *testing.T) {
	for _, c := range []struct {
		cost     time.Duration
		from, to int
	}{{200 * time.Microsecond, 120, 125}, {time.Millisecond, 60, 70}, {13 * time.Millisecond, 25, 31}} {
		p, now := Pacer{Refresh: time.Second / 120}, time.Unix(1, 0)
		if n := flood(&p, &now, c.cost); n < c.from || n > c.to {
			t.Errorf("at %v a picture: %d a second, want %d to %d", c.cost, n, c.from, c.to)
		}
	}
}

func TestInputAndQuietEndTheWait(t *testing.T) {
	p, now := Pacer{Refresh: time.Second / 60}, time.Unix(1, 0)
	flood(&p, &now, 5*time.Millisecond)
	if !p.Flooding(now) || !p.Due().After(now) {
		t.Fatal("a flood is not held back")
	}
	if p.Input(); p.Flooding(now) || p.Due().After(now) {
		t.Error("a key's echo would wait")
	}
	flood(&p, &now, 5*time.Millisecond)
	now = now.Add(quiet)
	for i := range burst {
		if p.Flooding(now) || p.Due().After(now) {
			t.Errorf("picture %d after quiet would wait", i)
		}
		p.Drew(now, now)
	}
}

func TestAWheelIsFollowedHoweverCostlyThePictures(t *testing.T) {
	p, now := Pacer{Refresh: time.Second / 60}, time.Unix(1, 0)
	const cost = 5 * time.Millisecond
	flood(&p, &now, cost)
	for i := range 60 {
		now = now.Add(p.Refresh - cost - time.Millisecond)
		p.Steer(now)
		if p.Flooding(now) || p.Due().After(now) {
			t.Fatalf("the picture of notch %d would wait", i)
		}
		p.Drew(now, now.Add(cost))
		now = now.Add(cost)
	}
	if n := flood(&p, &now, cost); n > 40 {
		t.Errorf("a flood after the wheel has %d pictures a second", n)
	}
}
