package mux

import (
	"sync"
	"time"
)

const (
	firstRate = 512 << 10 // bytes a second
	leastRate = 8 << 10

	// maxQueue is the delay that bulk may add before it slows down.
	maxQueue = 3 * time.Millisecond
	// chunkTime is how long one chunk may hold the link, and how far the pacer may catch up after a late timer.
	chunkTime = 2 * time.Millisecond
	// roundTime gives a round enough samples to see past jitter and a busy processor.
	roundTime = 40 * time.Millisecond
	// leastSample, in bytes, does the same on a slow link.
	leastSample = 8 << 10
	// The rate grows by this much in a round trip. A queue shows that much later, so more would overshoot.
	leastGain, maxGain = 0.003, 0.2
	// fullGainAfter is how many round trips without a queue it takes to get back to maxGain.
	fullGainAfter = 50
	// newRouteAfter is how many times a delay must outlast slowing down to be no queue of ours.
	newRouteAfter = 4

	leastChunk, mostChunk = 1 << 10, 32 << 10
)

// A pacer spaces bulk so that it fills the link and no more. Like LEDBAT (RFC 6817), it takes the
// least round trip ever seen for the link's own, and any more for a queue. After each short round:
//
//	every chunk met a queue    go just under the rate at which they arrived
//	none did, and more waited  go faster: barely at first, then boldly
type pacer struct {
	done  <-chan struct{}
	turn  chan struct{} // holds a token while a stream sends, so that streams take turns
	acked chan struct{}

	mu       sync.Mutex
	rate     float64
	next     time.Time // when the link is free, at that rate
	flight   []chunk   // sent, and not acknowledged
	inFlight int       // their bytes
	base     time.Duration
	round    round
	slowed   time.Time // when the rate was last cut
	clear    float64   // round trips since then
	queued   int       // cuts in a row
}

type chunk struct {
	sent time.Time
	size int
}

type round struct {
	start   time.Time
	least   time.Duration // round trip
	arrived int
}

func newPacer(done <-chan struct{}) *pacer {
	return &pacer{done: done, turn: make(chan struct{}, 1), acked: make(chan struct{}, 1), rate: firstRate, clear: fullGainAfter}
}

func timeToSend(size int, rate float64) time.Duration {
	return time.Duration(float64(size) / rate * float64(time.Second))
}

func (p *pacer) chunkSize() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return min(max(int(p.rate*chunkTime.Seconds()), leastChunk), mostChunk)
}

// charge counts bytes against the rate, and returns how long they should wait.
func (p *pacer) charge(size int) time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now()
	wait := min(max(p.next.Sub(now), -chunkTime), time.Second) // unpaced streams cannot run up a debt
	p.next = now.Add(wait + timeToSend(size, p.rate))
	return wait
}

// send calls write when it is the turn of a chunk of this size, unless the Mux ends first.
func (p *pacer) send(size int, write func()) {
	p.turn <- struct{}{}
	defer func() { <-p.turn }()
	for p.full() {
		select {
		case <-p.acked:
		case <-p.done:
			return
		}
	}
	time.Sleep(p.charge(size))
	p.mu.Lock()
	p.flight = append(p.flight, chunk{time.Now(), size})
	p.inFlight += size
	p.mu.Unlock()
	write()
}

// full bounds the queue that forms before a round can tell, on a link that is slower than we think.
func (p *pacer) full() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.inFlight > 0 && timeToSend(p.inFlight, p.rate) > p.base+roundTime
}

// acknowledge notes that the oldest chunk has arrived.
func (p *pacer) acknowledge() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.flight) == 0 {
		return
	}
	now, oldest := time.Now(), p.flight[0]
	p.flight = p.flight[1:]
	p.inFlight -= oldest.size
	select {
	case p.acked <- struct{}{}:
	default:
	}

	trip := now.Sub(oldest.sent)
	if p.base == 0 || trip < p.base {
		p.base = trip
	}
	if oldest.sent.Before(p.slowed) { // it tells nothing of the present rate
		return
	}
	elapsed := now.Sub(p.round.start)
	p.round.least = min(p.round.least, trip)
	p.round.arrived += oldest.size
	if elapsed < roundTime || p.round.arrived < leastSample {
		return
	}
	if elapsed < 2*(roundTime+timeToSend(leastSample+oldest.size, p.rate)) { // or else it was idle, and has learned nothing
		arriving := float64(p.round.arrived) / elapsed.Seconds()
		if queue := p.round.least - p.base; queue > maxQueue+timeToSend(leastChunk, p.rate) {
			p.slowDown(arriving, queue)
		} else {
			p.speedUp(arriving, elapsed)
		}
	}
	p.round = round{start: now, least: trip}
}

func (p *pacer) speedUp(arriving float64, elapsed time.Duration) {
	p.queued = 0
	if arriving < 0.7*p.rate { // the rate was not what held it back
		return
	}
	trips := min(elapsed.Seconds()/p.base.Seconds(), 1)
	p.clear += trips
	boldness := min(p.clear/fullGainAfter, 1)
	p.rate *= 1 + trips*(leastGain+maxGain*boldness*boldness*boldness)
}

func (p *pacer) slowDown(arriving float64, queue time.Duration) {
	p.queued++
	if p.queued == newRouteAfter {
		p.base += queue
		p.queued, p.clear = 0, fullGainAfter
		return
	}
	p.rate = max(0.95*min(p.rate, arriving), p.rate/4, leastRate)
	p.clear = 0
	// Whatever is in flight beyond one round trip's worth is queued. A pause lets it drain.
	p.slowed = time.Now()
	p.next = p.slowed.Add(max(timeToSend(p.inFlight, p.rate)-p.base, 0))
}
