package awake

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"

	"boringterminal/internal/testbed"
)

func TestHolder(t *testing.T) {
	var held atomic.Int64
	answer := make(chan struct{})
	h := newHolder(func(context.Context) (func(), error) {
		<-answer
		held.Add(1)
		return func() { held.Add(-1) }, nil
	}, func(err error) { t.Error(err) })
	for i := range 1001 { // none waits for the system
		h.Set(i%2 == 0)
	}
	close(answer)
	testbed.Await(t, "what is held", 1, held.Load)

	resume := h.Pause()
	if held.Load() != 0 {
		t.Error("a pause returns before letting go")
	}
	resume()
	testbed.Await(t, "what is held after a pause", 1, held.Load)
	h.Set(false)
	testbed.Await(t, "what is held at the end", 0, held.Load)
}

func TestARunOfFailuresIsReportedOnce(t *testing.T) {
	var tries, reports atomic.Int64
	h := newHolder(func(context.Context) (func(), error) {
		tries.Add(1)
		return nil, errors.New("refused")
	}, func(error) { reports.Add(1) })
	testbed.Eventually(t, "three tries", func() bool {
		h.Set(false)
		h.Set(true)
		return tries.Load() >= 3
	})
	if reports.Load() != 1 {
		t.Errorf("there were %d reports", reports.Load())
	}
}

func TestAPauseDoesNotWaitForASilentSystem(t *testing.T) {
	asked := make(chan struct{})
	h := newHolder(func(ctx context.Context) (func(), error) {
		close(asked)
		<-ctx.Done()
		return nil, ctx.Err()
	}, func(error) {})
	h.Set(true)
	<-asked
	var paused atomic.Bool
	go func() {
		h.Pause()
		paused.Store(true)
	}()
	testbed.Eventually(t, "the pause", paused.Load)
}
