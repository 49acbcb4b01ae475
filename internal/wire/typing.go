package wire

import "boringterminal/internal/input"

// Send is what a script types: Data, then Keys, then Enter.
type Send struct {
	Data []byte
	// Paste sends Data as a paste, bracketed if the program asks for that.
	Paste bool
	Keys  []input.Key
	Enter bool
	// If is a state, or Blocked, that must hold when the session takes the text. Empty means any.
	If State
}

// Get says which of a session's text to read. The zero value is the screen.
type Get struct {
	// History puts the scrollback before it.
	History bool
	// Lines, if positive, keeps only that many of the newest lines.
	Lines int
	// LastOutput is the last command's output instead.
	LastOutput bool
}

// Send returns what an OpSend types.
func (r *Request) Send() Send {
	send := Send{Data: r.Data, Paste: r.Paste, Enter: r.Enter, If: r.If}
	for _, key := range r.Keys {
		send.Keys = append(send.Keys, input.Key(key))
	}
	return send
}

// A Query is what to search for.
type Query struct {
	Text   string
	Regexp bool
}

// Query returns what an OpSearch looks for.
func (r *Request) Query() Query { return Query{r.Text, r.Regexp} }

// Get returns what an OpGet reads.
func (r *Request) Get() Get { return Get{History: r.History, Lines: r.Lines, LastOutput: r.LastOutput} }
