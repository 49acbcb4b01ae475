package relay

import (
	"context"
	"fmt"
	"strings"
	"time"

	"boringterminal/internal/remote"
	"boringterminal/internal/remote/echo"
)

const (
	// promptPause is how long an unfinished line on ssh's terminal stands before it counts as a question.
	promptPause = 50 * time.Millisecond
	maxPrompt   = 4 << 10
)

// passQuestions puts what it asks on its terminal to ask, and types the answers.
func (s *ssh) passQuestions(ctx context.Context, ask func(remote.Prompt) (string, error)) {
	output := make(chan string)
	go s.readTerminal(ctx, output)
	var (
		text, echoed string
		pause        <-chan time.Time
	)
	for {
		select {
		case <-ctx.Done():
			return
		case more := <-output:
			text += strings.ReplaceAll(more, "\r", "")
			text = text[max(len(text)-maxPrompt, 0):]
			pause = time.After(promptPause)
		case <-pause:
			if text == "" || strings.HasSuffix(text, "\n") {
				continue
			}
			shown, _ := echo.On(s.slave) // in doubt it is a secret
			prompt := remote.Prompt{Text: strings.TrimLeft(strings.TrimPrefix(text, echoed), "\n"), Secret: !shown}
			s.unanswered.Store(true)
			answer, err := ask(prompt)
			if err != nil {
				return
			}
			s.unanswered.Store(false)
			fmt.Fprintln(s.master, answer)
			text, echoed = "", ""
			if !prompt.Secret {
				echoed = answer + "\n"
			}
		}
	}
}

func (s *ssh) readTerminal(ctx context.Context, output chan<- string) {
	buf := make([]byte, maxPrompt)
	for {
		n, err := s.master.Read(buf)
		if err != nil {
			return
		}
		select {
		case output <- string(buf[:n]):
		case <-ctx.Done():
			return
		}
	}
}
