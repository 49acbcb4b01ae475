package cli

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"time"

	"boringterminal/internal/remote"
	"boringterminal/internal/remote/echo"
)

// passQuestions puts a link's questions to whoever runs this command, until ctx ends.
// They can be answered in the host's row as well.
func passQuestions(ctx context.Context, link remote.Link, name string) {
	prompts := make(chan *remote.Prompt)
	go watchPrompts(ctx, link, prompts)
	echoed, err := echo.On(os.Stdin)
	if err != nil {
		passToRow(ctx, link, name, prompts)
		return
	}
	var (
		asked *remote.Prompt
		lines chan string // nothing is read until something is asked
	)
	for {
		var next *remote.Prompt
		select {
		case next = <-prompts:
		case line, ok := <-lines:
			if !ok {
				lines = make(chan string) // after Ctrl-D the answer is empty, and no more come
			}
			if asked != nil {
				_ = link.Answer(ctx, *asked, line) // the row may have been first
			}
			continue
		case <-ctx.Done():
		}
		if asked != nil && asked.Secret {
			echo.Set(os.Stdin, echoed)
			fmt.Fprintln(os.Stderr)
		}
		if ctx.Err() != nil {
			return
		}
		asked = next
		if asked == nil {
			continue
		}
		echo.Set(os.Stdin, echoed && !asked.Secret)
		fmt.Fprint(os.Stderr, asked.Text)
		if lines == nil {
			lines = typedLines()
		}
	}
}

// passToRow stands in for a user. It gives no consent, and says where ssh's questions wait.
func passToRow(ctx context.Context, link remote.Link, name string, prompts <-chan *remote.Prompt) {
	for {
		select {
		case <-ctx.Done():
			return
		case prompt := <-prompts:
			if prompt != nil && prompt.Consent {
				_ = link.Answer(ctx, *prompt, "no") // the row may have been first
			} else if prompt != nil {
				warn(fmt.Sprintf("waiting for an answer in the session %s: %s", name, remote.Line(prompt.Text)))
			}
		}
	}
}

// watchPrompts sends each question that holds up a login, and nil when it has gone.
func watchPrompts(ctx context.Context, link remote.Link, prompts chan<- *remote.Prompt) {
	var last remote.Prompt
	for ctx.Err() == nil {
		_ = link.Watch(ctx, func(status remote.Status) { // the relay may not be listening yet
			var now remote.Prompt
			if status.State == remote.Up {
				status.Prompt = nil
			} else if status.Prompt != nil {
				now = *status.Prompt
			}
			if now == last {
				return
			}
			last = now
			select {
			case prompts <- status.Prompt:
			case <-ctx.Done():
			}
		})
		time.Sleep(50 * time.Millisecond)
	}
}

func typedLines() chan string {
	lines := make(chan string)
	go func() {
		defer close(lines)
		for scanner := bufio.NewScanner(os.Stdin); scanner.Scan(); {
			lines <- scanner.Text()
		}
	}()
	return lines
}
