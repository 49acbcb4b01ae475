package relay

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"

	"boringterminal/internal/osc7501"
	"boringterminal/internal/remote"
	"boringterminal/internal/remote/echo"
	"boringterminal/internal/safetext"
)

var errPromptGone = errors.New("that question is no longer being asked")

// A console is the relay's terminal, the host's row. What is typed there is shown
// only while a question that is no secret waits, since a passphrase may come at the wrong time.
type console struct {
	in, out *os.File
	board   *board

	asking sync.Mutex // held for as long as a question waits

	mu      sync.Mutex
	number  int
	answers chan string // nil if no question waits
}

// readLines takes each line for an answer, or if nothing is asked calls unasked.
func (c *console) readLines(unasked func()) {
	echo.Mute(c.in)
	for r := bufio.NewReader(c.in); ; {
		line, err := r.ReadString('\n')
		if err != nil {
			if _, err := echo.On(c.in); err != nil {
				return // it is no terminal, or has been hung up
			}
			continue // Ctrl-D
		}
		status, _ := c.board.read()
		if status.Prompt == nil || c.answer(status.Prompt.Number, strings.TrimSuffix(line, "\n")) != nil {
			unasked()
		}
	}
}

// say prints a line, which may be the host's.
func (c *console) say(line string) { fmt.Fprintln(c.out, safetext.Disarm(line)) }

func (c *console) report(record osc7501.Record) {
	if sequence, err := osc7501.Format(record); err == nil {
		fmt.Fprint(c.out, sequence)
	}
}

// ask shows a question, here and in the status, until it is answered in either place.
func (c *console) ask(ctx context.Context, prompt remote.Prompt) (string, error) {
	c.asking.Lock()
	defer c.asking.Unlock()
	answers := make(chan string, 1)
	c.mu.Lock()
	c.number++
	prompt.Number, c.answers = c.number, answers
	c.mu.Unlock()

	lines := strings.Split(prompt.Text, "\n")
	for i, line := range lines {
		lines[i] = safetext.Disarm(line)
	}
	prompt.Text = strings.Join(lines, "\n")
	kind := osc7501.Question
	if prompt.Secret {
		kind = osc7501.Auth
	}
	echo.Set(c.in, !prompt.Secret)
	c.board.update(func(s *remote.Status) { s.Prompt = &prompt })
	fmt.Fprint(c.out, prompt.Text)
	c.report(osc7501.Record{State: osc7501.Blocked, Kind: kind, Msg: remote.Line(lines[len(lines)-1])})
	defer c.endQuestion()

	select {
	case answer := <-answers:
		return answer, nil
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

func (c *console) endQuestion() {
	c.mu.Lock()
	c.answers = nil
	c.mu.Unlock()
	echo.Mute(c.in)
	c.say("")
	c.report(osc7501.Record{State: osc7501.Idle})
	c.board.update(func(s *remote.Status) { s.Prompt = nil })
}

func (c *console) answer(number int, text string) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.answers == nil || number != c.number {
		return errPromptGone
	}
	c.answers <- text
	c.answers = nil
	return nil
}

// confirm asks for consent, which only a yes gives.
func (c *console) confirm(ctx context.Context, question string) (bool, error) {
	answer, err := c.ask(ctx, remote.Prompt{Text: question + " [y/N] ", Consent: true})
	answer = strings.ToLower(strings.TrimSpace(answer))
	return answer == "y" || answer == "yes", err
}
