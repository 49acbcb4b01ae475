package cli

import (
	"regexp"
	"strings"
	"testing"

	"boringterminal/internal/testbed"
)

// standInAgent has the habits that make real ones hard to script. It is slow to start, an Enter
// that comes with text is part of a paste, and typing makes it report that it is idle.
const standInAgent = `#!/bin/bash
line() {
	text=
	until piece=$(dd bs=65536 count=1 2>/dev/null); [ "$piece" = $'\r' ]; do
		text+=$piece
		boringterminal status idle
	done
}
sleep 0.1; stty raw -echo opost; printf '\033[?2004h'
boringterminal status idle
line; prompt=${text//$'\r'/ / }
boringterminal status working; sleep 0.1
boringterminal status blocked --kind permission
line
boringterminal status working; sleep 0.1
echo "answered: $prompt"
boringterminal status done
line
`

func TestTheGuidesExamplesWork(t *testing.T) {
	t.Parallel()
	in := testbed.NewInstance(t)
	testbed.WriteFile(t, in.Bin+"/claude", standInAgent, 0o700)
	testbed.WriteFile(t, in.Bin+"/make", "#!/bin/sh\nsleep 0.1; echo \"$1 failed\"; exit 2\n", 0o700)
	var examples strings.Builder
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(in.Run("guide"), -1) {
		examples.WriteString(block[1])
	}
	contains(t, script(t, in, "sh", "-ec", examples.String()), "test failed\n", "answered: Review the parser. / List what you find")
	equal(t, "sessions left", len(in.List()), 0)
}
