package awake

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"boringterminal/internal/testbed"
)

func TestPowerAssertion(t *testing.T) {
	listed := func() bool {
		return strings.Contains(testbed.Output(t, exec.Command("/usr/bin/pmset", "-g", "assertions")), fmt.Sprintf("pid %d(", os.Getpid()))
	}
	release, err := inhibit(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	testbed.Await(t, "whether pmset lists it", true, listed)
	release()
	testbed.Await(t, "whether pmset still lists it", false, listed)
}
