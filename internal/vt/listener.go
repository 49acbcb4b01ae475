package vt

// A Listener hears what output means, beyond what it draws. Its methods are
// called from inside Write, in stream order. They may read the Terminal but
// not change it. Strings are valid UTF-8 without controls.
type Listener interface {
	Bell()
	// Notify is an OSC 9, 99 or 777 notification. A title and a body come as "title: body".
	Notify(message string)
	// Progress is OSC 9;4. The state is 0 (none), 1 (normal), 2 (error),
	// 3 (indeterminate) or 4 (paused); percent is 0 to 100, or -1 if not given.
	Progress(state, percent int)
	// Report is the body of an OSC 7501 other than the query, valid during the call.
	Report(body []byte)

	// Prompt, CommandStart and CommandEnd are a shell's OSC 133 A, C and D.
	// Marks that belong to a program's own drawing are left out.
	Prompt()
	CommandStart(commandLine string)
	CommandEnd(code int, hasCode bool)

	// Reset is RIS.
	Reset()
	// Clipboard is an OSC 52 write, to the primary selection or the clipboard.
	// Its text may hold line ends and tabs.
	Clipboard(text string, primary bool)
	// FrameDone ends a synchronized update: the screen is fit to be shown now.
	FrameDone()
}

// NopListener is a Listener that does nothing. Embed it to hear only some events.
type NopListener struct{}

func (NopListener) Bell()                  {}
func (NopListener) Notify(string)          {}
func (NopListener) Progress(int, int)      {}
func (NopListener) Report([]byte)          {}
func (NopListener) Prompt()                {}
func (NopListener) CommandStart(string)    {}
func (NopListener) CommandEnd(int, bool)   {}
func (NopListener) Reset()                 {}
func (NopListener) Clipboard(string, bool) {}
func (NopListener) FrameDone()             {}
