package vt

import (
	"net/url"
	"strings"
	"testing"
)

func TestOnlyAReplacingShellEndsItsCommandAtOnce(t *testing.T) {
	for line, ends := range map[string]bool{
		"exec zsh": true, " exec  /bin/bash -li": true, `exec "$SHELL" --login`: true, "exec ${SHELL} -l -i": true,
		"exec": false, "zsh": false, "exec /usr/bin/env": false, "exec bash -c env": false, "exec bash il": false, "exec rbash": false,
	} {
		var heard recorder
		New(6, 4, options(&heard)).send("⟪133;C;cmdline_url=" + url.PathEscape(line) + "⟫")
		expect(t, line, strings.HasSuffix(strings.Join(heard.events, "|"), "|end 0 false"), ends)
	}
}
