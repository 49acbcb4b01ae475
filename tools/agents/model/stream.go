package model

import (
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"net/http"
	"strings"
	"time"
)

// A stream is a response of server-sent events.
type stream struct {
	w   http.ResponseWriter
	ctx context.Context
}

// data sends a JSON object as an event with no name.
func (s *stream) data(object string) {
	fmt.Fprintf(s.w, "data: %s\n\n", object)
	_ = http.NewResponseController(s.w).Flush() // an agent that has hung up ends ctx
}

// event sends an object whose type is the event's name, and that has these other members.
func (s *stream) event(name, members string) {
	fmt.Fprintf(s.w, "event: %s\n", name)
	s.data(strings.TrimSuffix(`{"type":`+quote(name)+","+members, ",") + "}")
}

// words yields the words of text as JSON strings, at the model's pace, until the agent hangs up.
func (s *stream) words(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for word := range strings.SplitAfterSeq(text, " ") {
			if s.ctx.Err() != nil || !yield(quote(word)) {
				return
			}
			time.Sleep(wordTime)
		}
	}
}

func quote(text string) string {
	quoted, _ := json.Marshal(text) // a string always can be
	return string(quoted)
}

// shellArguments is what the shell tools of all agents but Codex take.
func shellArguments(command string) string {
	return `{"command":` + quote(command) + `,"description":"Run the task's command"}`
}

// content is a message's parts, which may also be given as one string.
type content []struct{ Type, Text string }

func (c *content) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		data = fmt.Appendf(nil, `[{"text":%s}]`, data)
	}
	return json.Unmarshal(data, (*[]struct{ Type, Text string })(c))
}

func (c content) message(role string) (m message) {
	for _, part := range c {
		if role == "user" {
			m.userText += part.Text
		}
		m.toolResult = m.toolResult || part.Type == "tool_result"
	}
	return m
}
