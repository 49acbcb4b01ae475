package wire

import (
	"encoding/json"

	"boringterminal/internal/limits"
)

// Open describes a new session.
type Open struct {
	// Command is the program and its arguments. Empty means the user's login shell.
	Command []string `json:"-"`
	// Env is the client's environment, usually os.Environ().
	Env []string `json:"-"`
	// Cwd is an absolute folder, which must exist. Empty means Beside's, or else home.
	Cwd string `json:"-"`
	// Beside is the session whose folder to start in when Cwd is empty.
	Beside ID `json:"beside,omitempty"`
	// Placement says where it goes in the list, its groups and its splits.
	Placement
	// Limits are the client's umask and resource limits.
	Limits limits.Set `json:"limits,omitzero"`
	// Name is as if given by Rename.
	Name string `json:"name,omitempty"`
	// Cols and Rows are the first size. 0 means the window's, or 80x24 if there has been none.
	Cols int `json:"cols,omitempty"`
	Rows int `json:"rows,omitempty"`
	// KeepSize stops the session following the window's size until it is first shown: `open --size`.
	KeepSize bool `json:"keep_size,omitempty"`
	// Focus has the window select the session, now or when it next attaches.
	Focus bool `json:"focus,omitempty"`
	// IfEmpty opens nothing, and answers id 0, if there is a session already.
	IfEmpty bool `json:"if_empty,omitempty"`
	// Login runs Command with the environment that the login shell makes.
	Login bool `json:"login,omitempty"`
	// Host starts it on that machine, where Cwd may also start from home. So does a Beside that is there,
	// unless Cwd is given. Env and Limits stay here.
	Host string `json:"host,omitempty"`
	// Worktree starts it in a git worktree of that branch, of the repository that the folder is in.
	// Unless Placement names a group or a split, it joins a group named after the repository.
	Worktree string `json:"worktree,omitempty"`
}

// openJSON carries as bytes what the system does not require to be UTF-8, which JSON would mangle.
type openJSON struct {
	*openFields
	Command [][]byte `json:"command,omitempty"`
	Env     [][]byte `json:"env,omitempty"`
	Cwd     []byte   `json:"cwd,omitempty"`
}

type openFields Open

// MarshalJSON implements json.Marshaler.
func (o *Open) MarshalJSON() ([]byte, error) {
	return json.Marshal(openJSON{(*openFields)(o), convert[[]byte](o.Command), convert[[]byte](o.Env), []byte(o.Cwd)})
}

// UnmarshalJSON implements json.Unmarshaler.
func (o *Open) UnmarshalJSON(data []byte) error {
	raw := openJSON{openFields: (*openFields)(o)}
	if err := json.Unmarshal(data, &raw); err != nil {
		return err
	}
	o.Command, o.Env, o.Cwd = convert[string](raw.Command), convert[string](raw.Env), string(raw.Cwd)
	return nil
}

func convert[To, From string | []byte](list []From) (out []To) {
	for _, item := range list {
		out = append(out, To(item))
	}
	return out
}
