package ui

import (
	"time"
	"unicode"
	"unicode/utf8"

	"boringterminal/internal/ui/overlay"
)

// noticeTime is how long a passing notice stays.
const noticeTime = 6 * time.Second

// Notices are the program's messages to its user.
type Notices struct {
	shown overlay.Notices
	// lost says that the service is out of reach, which has a notice of its own and explains every other failure.
	lost bool
}

// Notify shows a short message for a few seconds.
func (n *Notices) Notify(text string) { n.shown.Show(text, time.Now().Add(noticeTime), sentence(text)) }

// Warn shows a problem until it is dismissed, or Warn is called on the same topic with nil.
func (n *Notices) Warn(topic string, err error) {
	n.shown.Withdraw(topic)
	if err != nil {
		n.shown.Show(topic, time.Time{}, sentence(err.Error()))
	}
}

func (n *Notices) report(err error) {
	if err != nil && !n.lost {
		n.Notify(err.Error())
	}
}

func (n *Notices) lose(err error) {
	n.shown.Show("service", time.Time{}, sentence(err.Error()), "Reconnecting…")
	n.lost = true
}

func (n *Notices) reconnect() {
	if n.lost {
		n.shown.Show("service", time.Now().Add(noticeTime), "Reconnected to the service")
	}
	n.lost = false
}

func sentence(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if !unicode.IsLower(first) {
		return text
	}
	return string(unicode.ToUpper(first)) + text[size:]
}
