package wire

// MaxHosts bounds the other machines that one service follows.
const MaxHosts = 64

// A Host names another machine, and says how to reach it.
type Host struct {
	Name string `json:"name"`
	// Command is run with "sh" appended. Empty means ssh to Name.
	Command []string `json:"command,omitempty"`
	// Install consents to copying the program there.
	Install bool `json:"install,omitempty"`
	// Env is the client's environment, for the command. It is neither saved nor sent there.
	Env []string `json:"env,omitempty"`
}

// A LinkState says how the link to a host stands.
type LinkState string

// The states of a link.
const (
	// Connecting is a first attempt, or one that the user asked for. The host's row may be asking something.
	Connecting LinkState = "connecting"
	Connected  LinkState = "connected"
	// Retrying follows a failure that may pass.
	Retrying LinkState = "retrying"
	// Failed follows one that will not, such as a refused login. Only OpHostConnect tries again.
	Failed LinkState = "failed"
)

// A Link is what a host's own row says of it. That row is the session in which ssh runs.
type Link struct {
	Name  string    `json:"name"`
	State LinkState `json:"state"`
	// Error is the last failure, in one line, until it connects.
	Error string `json:"error,omitempty"`
	// Version is that of the service there, once it has been reached.
	Version string `json:"version,omitempty"`
}
