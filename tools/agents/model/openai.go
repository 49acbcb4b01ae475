package model

import "encoding/json"

type openAIRequest struct {
	// Text has a format when the answer is for the agent and not for its user.
	Text  struct{ Format json.RawMessage }
	Input []struct {
		Type, Role string
		Content    content
	}
}

func (r *openAIRequest) conversation() (all []message) {
	if r.Text.Format != nil {
		return nil
	}
	for _, item := range r.Input {
		m := item.Content.message(item.Role)
		m.toolResult = item.Type == "function_call_output"
		all = append(all, m)
	}
	return all
}

func (r *openAIRequest) answer(out *stream, id string, task Task) {
	out.event("response.created", `"response":{"id":"resp_`+id+`"}`)
	var item string
	if task.Command != "" {
		// Codex asks its user only about a command that wants to leave the sandbox.
		arguments := `{"cmd":` + quote(task.Command) + `,"sandbox_permissions":"require_escalated","justification":"The task needs it."}`
		item = `{"type":"function_call","call_id":"call_` + id + `","name":"exec_command","arguments":` + quote(arguments) + `}`
	} else {
		start := `{"type":"message","id":"msg_` + id + `","role":"assistant","content":`
		out.event("response.output_item.added", `"item":`+start+`[]}`)
		for word := range out.words(task.Answer) {
			out.event("response.output_text.delta", `"item_id":"msg_`+id+`","delta":`+word)
		}
		item = start + `[{"type":"output_text","text":` + quote(task.Answer) + `}]}`
	}
	out.event("response.output_item.done", `"item":`+item)
	out.event("response.completed", `"response":{"id":"resp_`+id+`"}`)
}
