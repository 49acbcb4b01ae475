package main

import "strings"

const (
	modelAddress = "127.0.0.1:8400"
	modelURL     = "http://" + modelAddress
	dummyKey     = "sk-dummy-key-of-the-scripted-model"
)

// An agent is a real coding agent, set up to talk to the scripted model and to speak to its terminal.
type agent struct {
	name         string // also its program's
	pkg, version string // on npm
	args         []string
	env          []string
	// files go in its home folder, in which {home} stands for that folder and {modules} for its node_modules.
	files map[string]string
	// banner shows once it takes a prompt. It is empty for an agent that reports its status, and so becomes ready.
	banner string
	// asks says that it asks before it runs a command.
	asks bool
	// needsBlur says that it stays silent until it has had the focus and lost it.
	needsBlur bool
}

func (a agent) reports() bool { return a.banner == "" }

func (a agent) command() string { return strings.Join(append([]string{a.name}, a.args...), " ") }

var agents = []agent{
	{
		name: "claude", pkg: "@anthropic-ai/claude-code", version: "2.1.358", asks: true,
		env: []string{
			"ANTHROPIC_BASE_URL=" + modelURL, "ANTHROPIC_API_KEY=" + dummyKey,
			"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_AUTOUPDATER=1",
		},
		args: []string{"--permission-mode", "default"}, // in its automatic mode the model judges each command
		files: map[string]string{
			".claude.json": `{"hasCompletedOnboarding": true, "projects": {"{home}/project": {"hasTrustDialogAccepted": true}},
				"customApiKeyResponses": {"approved": ["` + dummyKey[len(dummyKey)-20:] + `"]}}`,
		},
	},
	{
		name: "codex", pkg: "@openai/codex", version: "0.177.3", asks: true,
		env: []string{"SCRIPTED_KEY=" + dummyKey},
		files: map[string]string{
			".codex/config.toml": `model = "scripted"
				model_provider = "scripted"
				check_for_update_on_startup = false
				tui.notification_method = "osc9"
				[model_providers.scripted]
				name = "scripted"
				base_url = "` + modelURL + `/v1"
				env_key = "SCRIPTED_KEY"
				[projects."{home}/project"]
				trust_level = "trusted"`,
		},
	},
	{
		name: "gemini", pkg: "@google/gemini-cli", version: "0.72.0", asks: true, banner: "Type your message",
		env:  []string{"GOOGLE_GEMINI_BASE_URL=" + modelURL, "GEMINI_API_KEY=" + dummyKey},
		args: []string{"--model", "scripted"},
		files: map[string]string{
			".gemini/settings.json": `{"general": {"enableNotifications": true, "enableAutoUpdate": false},
				"security": {"auth": {"selectedType": "gemini-api-key"}, "folderTrust": {"enabled": false}}}`,
		},
	},
	{
		name: "opencode", pkg: "opencode-ai", version: "1.19.5", asks: true, banner: "Ask anything", needsBlur: true,
		// It tries for a minute to install a package at its first start.
		env: []string{"ANTHROPIC_API_KEY=" + dummyKey, "OPENCODE_DISABLE_MODELS_FETCH=1", "npm_config_offline=true", "npm_config_fetch_retries=0"},
		files: map[string]string{
			".config/opencode/tui.json": `{"attention": {"enabled": true, "sound": false}}`,
			".config/opencode/opencode.json": `{"autoupdate": false, "model": "anthropic/claude-sonnet-4-5",
				"permission": {"bash": "ask", "external_directory": "allow"},
				"provider": {"anthropic": {"options": {"baseURL": "` + modelURL + `/v1"}}}}`,
		},
	},
	{
		name: "pi", pkg: "@mariozechner/pi-coding-agent", version: "0.73.1", banner: "notify.ts",
		env: []string{"ANTHROPIC_API_KEY=" + dummyKey, "PI_OFFLINE=1"},
		files: map[string]string{
			".pi/agent/models.json": `{"providers": {"anthropic": {"baseUrl": "` + modelURL + `"}}}`,
			".pi/agent/settings.json": `{"terminal": {"showTerminalProgress": true},
				"extensions": ["{modules}/@mariozechner/pi-coding-agent/examples/extensions/notify.ts"]}`,
		},
	},
}
