package model

import "encoding/json"

type geminiRequest struct {
	Contents []struct {
		Role  string
		Parts []struct {
			Text             string
			FunctionResponse json.RawMessage
		}
	}
}

func (r *geminiRequest) conversation() (all []message) {
	for _, turn := range r.Contents {
		for _, part := range turn.Parts {
			if turn.Role == "user" {
				all = append(all, message{part.Text, part.FunctionResponse != nil})
			}
		}
	}
	return all
}

func (r *geminiRequest) answer(out *stream, _ string, task Task) {
	send := func(part, more string) {
		out.data(`{"candidates":[{"content":{"role":"model","parts":[` + part + `]}` + more + `}]}`)
	}
	if task.Command != "" {
		send(`{"functionCall":{"name":"run_shell_command","args":`+shellArguments(task.Command)+`}}`, "")
	} else {
		for word := range out.words(task.Answer) {
			send(`{"text":`+word+`}`, "")
		}
	}
	send(`{"text":""}`, `,"finishReason":"STOP"`)
}
