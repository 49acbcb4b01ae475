// Package notice keeps the program's messages to its user.
package notice

import (
	"time"
	"unicode"
	"unicode/utf8"

	"boringterminal/internal/ui/overlay"
)

// Time is how long a passing notice stays.
const Time = 6 * time.Second

// A Board holds the notices on show.
type Board struct {
	overlay.Notices
	// lost says that the service is out of reach, which has a notice of its own and explains every other failure.
	lost bool
}

// Notify shows a short message for a few seconds.
func (b *Board) Notify(text string) { b.Show(text, time.Now().Add(Time), Sentence(text)) }

// Warn shows a problem until it is dismissed, or Warn is called on the same topic with nil.
func (b *Board) Warn(topic string, err error) {
	b.Withdraw(topic)
	if err != nil {
		b.Show(topic, time.Time{}, Sentence(err.Error()))
	}
}

// Report is Notify for a failure, which may be nil.
func (b *Board) Report(err error) {
	if err != nil && !b.lost {
		b.Notify(err.Error())
	}
}

// Lose says that the service has gone.
func (b *Board) Lose(err error) {
	b.Show("service", time.Time{}, Sentence(err.Error()), "Reconnecting…")
	b.lost = true
}

// Reconnect says that it is back, if it had gone.
func (b *Board) Reconnect() {
	if b.lost {
		b.Show("service", time.Now().Add(Time), "Reconnected to the service")
	}
	b.lost = false
}

// Sentence gives text a capital.
func Sentence(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if !unicode.IsLower(first) {
		return text
	}
	return string(unicode.ToUpper(first)) + text[size:]
}
