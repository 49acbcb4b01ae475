// Package model is a scripted language model, enough of one to take a coding agent through a turn.
// It speaks the streaming forms of Anthropic's Messages, OpenAI's Responses and Google's Gemini.
package model

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"
)

// A Task is a prompt, and what the model does when it gets exactly that.
type Task struct {
	Prompt string
	// Command, if any, is asked for first, through the agent's shell tool.
	Command string
	// Answer is streamed a word at a time.
	Answer string
	// Error, if any, fails the request with this message instead.
	Error string
}

// wordTime is the model's pace.
const wordTime = 20 * time.Millisecond

// A Model is an http.Handler. The zero value knows no task.
type Model struct {
	mu    sync.Mutex
	tasks []Task
	ids   int
}

// Expect adds a task.
func (m *Model) Expect(task Task) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.tasks = append(m.tasks, task)
}

// A message is one step of a conversation, in any API.
type message struct {
	userText   string
	toolResult bool
}

// next returns what to do in a conversation: what is left of the task that was set last.
func (m *Model) next(conversation []message) Task {
	m.mu.Lock()
	defer m.mu.Unlock()
	commandRan := false
	for _, step := range slices.Backward(conversation) {
		commandRan = commandRan || step.toolResult
		for _, task := range slices.Backward(m.tasks) {
			if !strings.Contains(step.userText, task.Prompt) {
				continue
			}
			if commandRan {
				task.Command = ""
			}
			return task
		}
	}
	return Task{Answer: "That prompt is not in the script."}
}

func (m *Model) newID() string {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.ids++
	return fmt.Sprint(m.ids)
}

// An api is a request in one maker's form, which knows how to answer itself.
type api interface {
	// conversation is nil for what an agent asks on the side, such as a title.
	conversation() []message
	answer(out *stream, id string, task Task)
}

func (m *Model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var request api
	switch path := r.URL.Path; {
	case strings.HasSuffix(path, "/messages"):
		request = new(anthropicRequest)
	case strings.HasSuffix(path, "/responses"):
		request = new(openAIRequest)
	case strings.HasSuffix(path, ":streamGenerateContent"):
		request = new(geminiRequest)
	default:
		refuse(w, http.StatusNotFound, "The scripted model has no "+path)
		return
	}
	if err := json.NewDecoder(r.Body).Decode(request); err != nil {
		refuse(w, http.StatusBadRequest, err.Error())
		return
	}
	task := Task{Answer: "Scripted task"}
	if conversation := request.conversation(); conversation != nil {
		task = m.next(conversation)
	}
	if task.Error != "" {
		refuse(w, http.StatusBadRequest, task.Error)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	request.answer(&stream{w, r.Context()}, m.newID(), task)
}

func refuse(w http.ResponseWriter, status int, why string) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	fmt.Fprintf(w, `{"type":"error","error":{"type":"invalid_request_error","code":%d,"message":%s}}`, status, quote(why))
}
