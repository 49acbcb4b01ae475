// Package input turns keys, mouse events and pastes into the bytes that a
// program expects, given the modes it has set. It keeps no state.
//
// The window sends [Key] and [Mouse] events as JSON; the service, which alone
// knows the [Modes], encodes them with [AppendKey], [AppendMouse] and
// [AppendPaste].
package input

// Modes are the terminal modes that change how input is encoded.
type Modes struct {
	AppCursor      bool // DECCKM, mode 1: cursor keys send SS3
	AppKeypad      bool // DECKPAM or mode 66: keypad keys send SS3 unless Num Lock is on
	Newline        bool // LNM, ANSI mode 20: Enter sends CR LF
	BackarrowBS    bool // DECBKM, mode 67: Backspace sends BS rather than DEL
	AltSendsEscape bool // mode 1036, which a terminal starts with set: Alt prefixes ESC

	ModifyOtherKeys uint8      // xterm's level, 0 to 2, from CSI > 4 ; N m
	Kitty           KittyFlags // the top of the current screen's stack

	MouseTracking   MouseTracking
	MouseEncoding   MouseEncoding
	AlternateScroll bool // mode 1007: the wheel sends arrows on the alternate screen
	AlternateScreen bool

	BracketedPaste bool // mode 2004
}

// KittyFlags are the progressive enhancements of kitty's keyboard protocol.
type KittyFlags uint8

// The flags, with their values in the protocol.
const (
	KittyDisambiguate KittyFlags = 1 << iota
	KittyEventTypes
	KittyAlternateKeys
	KittyAllKeys
	KittyText

	// KittyMask holds every supported flag.
	KittyMask KittyFlags = 1<<iota - 1
)

// MouseTracking says which mouse events a program wants. Its values are the
// DEC private mode numbers.
type MouseTracking uint16

// The tracking modes.
const (
	TrackNone    MouseTracking = 0
	TrackPresses MouseTracking = 9    // X10: presses of three buttons, no modifiers
	TrackButtons MouseTracking = 1000 // presses, releases and the wheel
	TrackDrags   MouseTracking = 1002 // and motion with a button down
	TrackMotion  MouseTracking = 1003 // and all motion
)

// MouseEncoding is the form of a mouse report. Its values are the DEC private
// mode numbers.
type MouseEncoding uint16

// The encodings.
const (
	EncodingX10      MouseEncoding = 0
	EncodingUTF8     MouseEncoding = 1005
	EncodingSGR      MouseEncoding = 1006
	EncodingURXVT    MouseEncoding = 1015
	EncodingSGRPixel MouseEncoding = 1016
)
