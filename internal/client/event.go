package client

import (
	"boringterminal/internal/layout"
	"boringterminal/internal/wire"
)

// An Event is news for a client that follows the sessions: one of the types below. The receiver owns it.
type Event interface{ event() }

// Sessions is the whole list, in order, with its layout. It comes only when either has changed.
type Sessions struct {
	List []wire.Session
	// Layout is shared with later events, and must not be changed.
	Layout *layout.Layout
}

type (
	// A Frame is for the viewer that it names.
	Frame wire.Frame
	// Select asks for a session to be selected, which an earlier Sessions has listed.
	Select wire.Select
	// Raise is a launch that found the windows' process running.
	Raise wire.Raise
	// Clipboard is a program's OSC 52 write.
	Clipboard wire.Clipboard
	// A Notice is a problem that the user should hear of.
	Notice wire.Notice
)

// Lost says that the service has gone. The windows' client keeps trying to reach or start one, and
// drops input meanwhile. An upgrade is not a loss: it delays input and drops none.
type Lost struct{ Err error }

// Reconnected follows a loss or an upgrade. Sessions and first frames are on their way; selections and searches are gone.
type Reconnected struct{}

// Stopped is the last event. After `service stop`, Err is ErrStopped.
type Stopped struct{ Err error }

func (Sessions) event()    {}
func (Frame) event()       {}
func (Select) event()      {}
func (Raise) event()       {}
func (Clipboard) event()   {}
func (Notice) event()      {}
func (Lost) event()        {}
func (Reconnected) event() {}
func (Stopped) event()     {}
