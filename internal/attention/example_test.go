package attention_test

import (
	"fmt"
	"time"

	"boringterminal/internal/attention"
)

// An agent reports by OSC 7501 that it works, asks for permission, and goes on.
func ExampleTracker_Report() {
	var tracker attention.Tracker
	for _, body := range []string{"state=working", "state=blocked:kind=permission", "state=working"} {
		tracker.Report([]byte(body), time.Now())
		fmt.Println(tracker.Summary().State)
	}
	// Output:
	// working
	// needs-you
	// working
}

// A notification stands until the user comes to the session.
func ExampleTracker_Notify() {
	var tracker attention.Tracker
	tracker.Notify("Tests passed", time.Now())
	summary := tracker.Summary()
	fmt.Println(summary.State, summary.Reason.Message)

	tracker.SetFocused(true)
	fmt.Println(tracker.Summary().State)
	// Output:
	// needs-you Tests passed
	// idle
}
