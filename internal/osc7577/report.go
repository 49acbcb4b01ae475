// Package osc7577 implements the Program Resume Protocol, by which a program says which command
// brings it back after a restart: https://www.superlogical.com/rex/docs/build/program-resume.
//
//	ESC ] 7577 ; pid=P:time=T:argv=B64,B64[:cwd=B64][:need=KEY,KEY]:mac=HEX ESC \
//	ESC ] 7577 ; pid=P:time=T:clear=1:mac=HEX ESC \
//
// A report is signed with a token that only the session's processes have, so a file that is
// printed there cannot plant a command. The clock and the processes are arguments.
package osc7577

import (
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// TokenVariable holds the token in a session's environment, and so advertises the protocol.
const TokenVariable = "OSC7577_TOKEN"

const (
	// maxBody and maxArgs are four times what the protocol requires.
	maxBody, maxArgs = 8 << 10, 256
	// maxSkew is how many seconds a report's time may be from ours, which ends a recording's power.
	maxSkew = 60

	signatureKey = ":mac="
)

var knownKeys = []string{"pid", "time", "argv", "cwd", "clear", "need", "mac"}

// NewToken returns a token for one start of one session.
func NewToken() string { return rand.Text() }

// A Report is what one sequence says. Its arguments may hold secrets.
type Report struct {
	// PID is the owner: the process whose end also ends the record.
	PID int `json:"pid"`
	// Time is in seconds since 1970.
	Time int64 `json:"time"`
	// Argv is the command. With none, the report removes the owner's record.
	Argv []string `json:"argv,omitempty"`
	// Cwd is where to run it. Empty means the owner's folder.
	Cwd string `json:"cwd,omitempty"`
}

// Parse reads what follows "7577;". It returns false for a report that must change nothing: one
// that is not signed with token, is not fresh or names no owner. Any other fault leaves a report
// with no command, since the owner's old one is no longer what it wants.
func Parse(body []byte, token string, now time.Time) (Report, bool) {
	signed, valid := verify(string(body), token)
	if !valid {
		return Report{}, false
	}
	values, wellFormed := splitPairs(signed)
	pid, pidErr := strconv.ParseUint(values["pid"], 10, 31)
	sent, timeErr := strconv.ParseUint(values["time"], 10, 62)
	if skew := now.Unix() - int64(sent); pidErr != nil || timeErr != nil || pid == 0 || max(skew, -skew) > maxSkew {
		return Report{}, false
	}
	removal := Report{PID: int(pid), Time: int64(sent)}
	report := removal
	if !wellFormed || len(body) > maxBody || !report.readCommand(values) {
		return removal, true
	}
	return report, true
}

func sign(text, token string) string {
	sum := sha256.Sum256([]byte(text + ":" + token))
	return hex.EncodeToString(sum[:])
}

// verify returns the part of body that is signed, and whether token signed it.
func verify(body, token string) (signed string, valid bool) {
	at := strings.LastIndex(body, signatureKey)
	if at < 0 || token == "" {
		return "", false
	}
	signed, signature := body[:at], body[at+len(signatureKey):]
	return signed, subtle.ConstantTimeCompare([]byte(signature), []byte(sign(signed, token))) == 1
}

// splitPairs returns each key's first value, and whether every pair was sound and every key given once.
func splitPairs(signed string) (values map[string]string, wellFormed bool) {
	values, wellFormed = map[string]string{"mac": ""}, printable(signed)
	for pair := range strings.SplitSeq(signed, ":") {
		key, value, isPair := strings.Cut(pair, "=")
		if _, repeated := values[key]; repeated || !isPair || key == "" {
			wellFormed = false
			continue
		}
		values[key] = value
	}
	return values, wellFormed
}

// readCommand sets Argv and Cwd, and reports whether values hold a command that may be run.
func (r *Report) readCommand(values map[string]string) bool {
	if _, clears := values["clear"]; clears {
		return false
	}
	for key := range strings.SplitSeq(values["need"], ",") {
		if key != "" && !slices.Contains(knownKeys, key) {
			return false
		}
	}
	for field := range strings.SplitSeq(values["argv"], ",") {
		arg, err := decode(field)
		if err != nil {
			return false
		}
		r.Argv = append(r.Argv, arg)
	}
	field, hasCwd := values["cwd"]
	cwd, err := decode(field)
	r.Cwd = cwd
	return err == nil && hasCwd == (cwd != "") && r.check() == nil
}

func decode(field string) (string, error) {
	encoding := base64.StdEncoding
	if !strings.HasSuffix(field, "=") {
		encoding = base64.RawStdEncoding
	}
	text, err := encoding.DecodeString(field)
	return string(text), err
}

func printable(text string) bool {
	return utf8.ValidString(text) && !strings.ContainsFunc(text, unicode.IsControl)
}

// check returns why a terminal would reject the command. It quotes no argument, which may be a secret.
func (r Report) check() error {
	if program := r.Argv[0]; program == "" || strings.Contains(program, "/") && !path.IsAbs(program) {
		return fmt.Errorf("the program %q is neither a bare name nor an absolute path", program)
	}
	if len(r.Argv) > maxArgs {
		return fmt.Errorf("the command has %d words, and the limit is %d; put it in a script", len(r.Argv), maxArgs)
	}
	if i := slices.IndexFunc(r.Argv, func(arg string) bool { return !printable(arg) }); i >= 0 {
		return fmt.Errorf("word %d of the command holds a control character or is not UTF-8; put the command in a script", i+1)
	}
	if r.Cwd != "" && (!path.IsAbs(r.Cwd) || !printable(r.Cwd)) {
		return fmt.Errorf("the folder %q is not an absolute path of printable UTF-8", r.Cwd)
	}
	return nil
}

// Format returns the whole escape sequence that reports r, or why a terminal would not accept it.
func Format(r Report, token string) (string, error) {
	encode := func(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }
	command := "clear=1"
	if len(r.Argv) > 0 {
		if err := r.check(); err != nil {
			return "", err
		}
		fields := make([]string, len(r.Argv))
		for i, arg := range r.Argv {
			fields[i] = encode(arg)
		}
		command = "argv=" + strings.Join(fields, ",")
		if r.Cwd != "" {
			command += ":cwd=" + encode(r.Cwd)
		}
	}
	signed := fmt.Sprintf("pid=%d:time=%d:%s", r.PID, r.Time, command)
	body := signed + signatureKey + sign(signed, token)
	if len(body) > maxBody {
		return "", errors.New("the command is over the limit of 8 KiB once encoded; put it in a script")
	}
	return "\x1b]7577;" + body + "\x1b\\", nil
}
