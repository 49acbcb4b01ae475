package disk

import "time"

var nothing = Register("nothing", func(bool) (bool, error) { return true, nil })

// Within returns what ask does, unless that takes longer than patience. The clock starts
// once the worker runs, so that a busy machine is not taken for a disk that hangs.
func Within[T any](patience time.Duration, ask func() T) (answer T, answered bool) {
	_, _ = nothing("", true) // if the worker fails, so does what ask wants of it
	answers := make(chan T, 1)
	go func() { answers <- ask() }()
	select {
	case answer = <-answers:
		return answer, true
	case <-time.After(patience):
		return answer, false
	}
}
