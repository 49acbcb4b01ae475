package model

import "strings"

type anthropicRequest struct {
	Model    string
	Tools    []struct{ Name string }
	Messages []struct {
		Role    string
		Content content
	}
}

// shellTool returns the agent's own spelling of it.
func (r *anthropicRequest) shellTool() string {
	for _, tool := range r.Tools {
		if strings.EqualFold(tool.Name, "bash") {
			return tool.Name
		}
	}
	return ""
}

func (r *anthropicRequest) conversation() (all []message) {
	if r.shellTool() == "" {
		return nil
	}
	for _, m := range r.Messages {
		all = append(all, m.Content.message(m.Role))
	}
	return all
}

func (r *anthropicRequest) answer(out *stream, id string, task Task) {
	out.event("message_start", `"message":{"id":"msg_`+id+`","type":"message","role":"assistant","model":`+quote(r.Model)+
		`,"content":[],"usage":{"input_tokens":1,"output_tokens":1}}`)
	stop := "end_turn"
	if task.Command != "" {
		stop = "tool_use"
		out.event("content_block_start", `"index":0,"content_block":{"type":"tool_use","id":"toolu_`+id+`","name":`+quote(r.shellTool())+`,"input":{}}`)
		out.event("content_block_delta", `"index":0,"delta":{"type":"input_json_delta","partial_json":`+quote(shellArguments(task.Command))+`}`)
	} else {
		out.event("content_block_start", `"index":0,"content_block":{"type":"text","text":""}`)
		for word := range out.words(task.Answer) {
			out.event("content_block_delta", `"index":0,"delta":{"type":"text_delta","text":`+word+`}`)
		}
	}
	out.event("content_block_stop", `"index":0`)
	out.event("message_delta", `"delta":{"stop_reason":`+quote(stop)+`},"usage":{"output_tokens":1}`)
	out.event("message_stop", "")
}
