package disk

import "time"

var nothing = Register("nothing", func(bool) (bool, error) { return true, nil })

// AwaitWorker returns once the worker runs, or has failed to. Call it before timing a registered
// function with [Within], so that a busy machine is not taken for a disk that hangs.
func AwaitWorker() { _, _ = nothing("", true) }

// Within returns what ask does, unless that takes longer than patience.
func Within[T any](patience time.Duration, ask func() T) (answer T, answered bool) {
	answers := make(chan T, 1)
	go func() { answers <- ask() }()
	select {
	case answer = <-answers:
		return answer, true
	case <-time.After(patience):
		return answer, false
	}
}
